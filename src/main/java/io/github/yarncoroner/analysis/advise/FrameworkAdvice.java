package io.github.yarncoroner.analysis.advise;

import static java.util.Collections.singletonList;

import io.github.yarncoroner.common.model.Advice;
import java.util.List;

/** A framework's own settings for each kind of shortage. */
interface FrameworkAdvice {
  List<Advice> heap();

  /** The container as a whole was too small. */
  List<Advice> outsideHeap();

  List<Advice> directMemory();

  List<Advice> metaspace();

  default List<Advice> python() {
    return singletonList(
        Advice.toOwner(
            "Hold less data in Python at once, or raise the limit that the process runs under"
                + " (ulimit -v)."));
  }

  /** The setting for how long a master waits for a silent worker. Empty if there is none. */
  default String timeoutSetting() {
    return "";
  }
}
