package io.github.yarncoroner.cli.retry;

import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** One run of the job, once it has ended. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
interface Run {
  int status();

  /** Empty where both streams go to one place. {@link #stderr} then has all the output. */
  String stdout();

  String stderr();

  Instant startedAt();

  Instant endedAt();

  /** When it last logged an error on standard error. */
  Instant lastErrorAt();

  Optional<SubmitJvm> jvm();

  /** Why some of its output could not be written. */
  Optional<String> outputLost();

  /** Its output went to a pipe whose reader stopped early, as head does. */
  boolean readerHasGone();

  default String output() {
    return stdout() + "\n" + stderr();
  }
}
