package io.github.yarncoroner.kernel;

import io.github.yarncoroner.model.OomKill;

/** Receives what a kernel log holds. */
public interface KillListener {
  void killed(OomKill kill);

  /** A kill was logged again. The kernel's counter counts such lines too. */
  default void repeated(OomKill kill) {}
}
