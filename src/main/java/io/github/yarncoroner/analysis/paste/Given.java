package io.github.yarncoroner.analysis.paste;

import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** What the user, or the NodeManager, already knows of the container in question. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface Given {
  Given NOTHING = ImmutableGiven.builder().build();

  Optional<String> containerId();

  Optional<Integer> exitStatus();

  Optional<Long> allocatedBytes();

  Set<Integer> pids();
}
