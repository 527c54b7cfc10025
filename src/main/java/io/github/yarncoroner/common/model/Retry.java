package io.github.yarncoroner.common.model;

/** Whether running the job again can help. The names are public. */
public enum Retry {
  /** It may pass as it is. */
  SAME,
  /** It may pass once the advice is applied. */
  ADVISED,
  /** A rerun will fail until someone fixes this. */
  NEVER
}
