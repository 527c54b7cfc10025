package io.github.yarncoroner.nodemanager.kills;

import io.github.yarncoroner.common.model.OomKill;

/** Is told what following the kernel's log finds. */
public interface KillRecorder {
  void add(OomKill kill, boolean mayAlert);

  /** A line claimed a kill that did not happen. */
  void contradicted(OomKill kill);

  /** The kernel counted a kill, and no line came. */
  void countedOnly();

  /** Something is damaged or gone, so that {@code lost} may be missed. */
  void unreadable(String what, String lost);
}
