package io.github.yarncoroner.common.model;

/** The frameworks whose settings Coroner knows. */
public enum Framework {
  SPARK,
  MAPREDUCE,
  TEZ,
  FLINK
}
