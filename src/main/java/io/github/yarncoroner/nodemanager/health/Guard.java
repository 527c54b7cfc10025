package io.github.yarncoroner.nodemanager.health;

import com.google.common.util.concurrent.RateLimiter;
import io.github.yarncoroner.common.model.Measure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps any fault of Coroner's from reaching the NodeManager, and from flooding its log. */
public final class Guard {
  private static final Logger LOG = LoggerFactory.getLogger(Guard.class);

  private final Measures measures;
  private final RateLimiter reports = RateLimiter.create(1.0 / 60);

  public Guard(Measures measures) {
    this.measures = measures;
  }

  public void run(Runnable step) {
    try {
      step.run();
    } catch (Throwable fault) {
      caught(fault);
    }
  }

  /** Says that {@code what} is damaged or gone, so that {@code lost} may be missed. */
  public void unreadable(String what, String lost) {
    measures.count(Measure.RECORDS_UNREADABLE);
    LOG.warn("Coroner can't read {}. It may miss {}, and carries on from here.", what, lost);
  }

  public void caught(Throwable fault) {
    measures.count(Measure.INTERNAL_ERRORS);
    if (reports.tryAcquire()) {
      LOG.error(
          "Coroner hit an error of its own and carries on. The NodeManager is not affected. Please"
              + " report it.",
          fault);
    }
  }
}
