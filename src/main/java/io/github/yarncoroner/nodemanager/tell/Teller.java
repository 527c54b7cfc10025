package io.github.yarncoroner.nodemanager.tell;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import java.util.Optional;

/**
 * Puts a verdict where a job's owner already looks: the container's diagnostics, and its log
 * folder. All launches of a container share that folder, so its post-mortem is always of the latest
 * one that has ended.
 */
public final class Teller {
  private static final int REMEMBERED_CONTAINERS = 1000;

  private final boolean on;
  private final LogCapture capture;
  private final String pageUrl;

  /** For each relaunched container, the number of the latest launch that has ended. */
  private final Cache<String, Integer> latestEnded =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_CONTAINERS).build();

  public Teller(Site site, LogCapture capture) {
    this.on = Settings.TELL_APPLICATIONS.in(site);
    this.capture = capture;
    this.pageUrl = Settings.PAGE_URL.in(site);
  }

  public boolean isOn() {
    return on;
  }

  /** Removes an earlier launch's post-mortem, whether this launch failed or not. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void launchEnded(LiveRecord launch) {
    if (on && launch.relaunch().isPresent()) {
      latestEnded.asMap().merge(launch.containerId(), launch.relaunch().get(), Math::max);
      capture.leavePostMortem(launch.containerId(), launch.user(), "");
    }
  }

  /** Sets the line that a held end carries if its timer releases it before {@link #tell} does. */
  public void tellProvisionally(Finding finding, Optional<HeldEnd> held) {
    held.ifPresent(end -> end.setProvisionalLine(lineOf(finding)));
  }

  private String lineOf(Finding finding) {
    return finding.cause().isBenign() ? "" : OwnersText.line(finding, pageUrl);
  }

  /** A held end is released once the file is written, so that log aggregation finds it. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void tell(Finding finding, Optional<HeldEnd> held) {
    String id = finding.containerId().orElse("");
    if (!on || finding.relaunch().orElse(0) < latestEnded.asMap().getOrDefault(id, 0)) {
      return;
    }
    boolean fault = !finding.countedCause().isBenign();
    held.filter(HeldEnd::awaitsVerdict).ifPresent(end -> end.setLine(lineOf(finding)));
    capture
        .leavePostMortem(id, finding.user().orElse(""), fault ? OwnersText.postMortem(finding) : "")
        .whenComplete((written, refused) -> held.ifPresent(HeldEnd::release));
  }
}
