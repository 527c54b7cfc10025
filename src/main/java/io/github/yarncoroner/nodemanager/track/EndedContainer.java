package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import java.util.Optional;
import org.immutables.value.Value;

/** All that tracking knew of one launch of a container when it ended. */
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

  /** Present if the NodeManager waits for the verdict before it reports this end. */
  Optional<HeldEnd> held();

  /** It was running when the NodeManager went down, and was not seen alive again. */
  boolean unseen();

  /** It ended while the NodeManager was down, and nothing recorded when. */
  boolean undated();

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

  default boolean isHeld() {
    return held().filter(HeldEnd::awaitsVerdict).isPresent();
  }
}
