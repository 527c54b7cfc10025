package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import java.util.Optional;
import org.immutables.value.Value;

/** All that tracking knew of a container when it ended. Nothing changes it afterwards. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface EndedContainer {
  LiveRecord record();

  Vitals vitals();

  Optional<Long> uid();

  /** Knows the secrets of its environment and command. */
  Redactor redactor();

  /** Absent if it never ran, or if its logs can't be cleaned of its secrets. */
  Optional<CapturedLogs> logs();

  /** It was running when the NodeManager went down, and was not seen alive again. */
  boolean unseen();

  /** Its record was damaged, so only its id is known. */
  boolean damaged();

  /** A restart lost the secrets of its environment, which its logs may hold. */
  boolean lostSecrets();

  default String id() {
    return record().containerId();
  }

  default boolean exitedWith(int status) {
    return record().exitStatus().equals(Optional.of(status));
  }
}
