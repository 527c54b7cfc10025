package io.github.yarncoroner.common.model;

/** Why YARN's SUCCEEDED may not be the outcome of an application's work. */
public enum RunMode {
  /** Spark's driver ran outside YARN, which records SUCCEEDED whatever the driver did. */
  CLIENT,
  /** A Spark application, and nothing shows where its driver ran. */
  CLIENT_OR_CLUSTER,
  /** A Tez application, whose status is that of its session and not of its DAGs. */
  SESSION
}
