package io.github.yarncoroner.advise;

import static java.util.Collections.singletonList;

import io.github.yarncoroner.model.Advice;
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

  default List<Advice> unresponsive() {
    return singletonList(
        Advice.toOwner(
            "Long GC pauses are a suspicion, not a finding. Add -verbose:gc to the JVM's options,"
                + " and the next finding can tell."));
  }
}
