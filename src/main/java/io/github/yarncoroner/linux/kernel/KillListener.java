package io.github.yarncoroner.linux.kernel;

import io.github.yarncoroner.common.model.OomKill;

/** Receives what a kernel log holds. */
public interface KillListener {
  void killed(OomKill kill);

  /** A kill was logged again. The kernel's counter counts such lines too. */
  default void repeated(OomKill kill) {}
}
