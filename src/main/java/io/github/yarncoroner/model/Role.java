package io.github.yarncoroner.model;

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
}
