package io.github.yarncoroner.common.model;

import java.util.Optional;

/** A container's job within its application. */
public enum Role {
  DRIVER("driver"),
  APPLICATION_MASTER("ApplicationMaster"),
  EXECUTOR("executor"),
  MAP("map task"),
  REDUCE("reduce task"),
  TASK("task");

  private final String noun;

  Role(String noun) {
    this.noun = noun;
  }

  public String noun() {
    return noun;
  }

  public boolean leadsApplication() {
    return this == DRIVER || this == APPLICATION_MASTER;
  }

  public boolean isWorker() {
    return !leadsApplication();
  }

  /** What the framework's users call such a container. */
  public static String noun(Optional<Framework> framework, Optional<Role> role) {
    if (role.isPresent() && framework.equals(Optional.of(Framework.FLINK))) {
      return role.get().isWorker() ? "TaskManager" : "JobManager";
    }
    return role.map(known -> known.noun).orElse("container");
  }
}
