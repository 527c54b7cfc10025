package io.github.yarncoroner.common.model;

import org.immutables.value.Value;

/** A process and its resident memory, from /proc, the kernel's task table or YARN's dump. */
@Value.Immutable(builder = false)
public interface ProcessUse {
  @Value.Parameter
  int pid();

  @Value.Parameter
  String name();

  @Value.Parameter
  long residentBytes();

  static ProcessUse of(int pid, String name, long residentBytes) {
    return ImmutableProcessUse.of(pid, name, residentBytes);
  }

  default boolean isPython() {
    return isPython(name());
  }

  static boolean isPython(String name) {
    return name.startsWith("python") || name.startsWith("pypy");
  }
}
