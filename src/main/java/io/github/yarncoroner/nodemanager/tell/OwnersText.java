package io.github.yarncoroner.nodemanager.tell;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Texts;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A finding for whoever may see its application. It says nothing of other users' processes. */
public final class OwnersText {
  static final int MAX_LINE = 500;
  private static final int MAX_SUMMARY = 220;
  private static final int MAX_SETTINGS = 160;
  private static final Set<Killer> OOM_KILLERS =
      EnumSet.of(Killer.KERNEL, Killer.EARLYOOM, Killer.SYSTEMD_OOMD);

  private OwnersText() {}

  /** It is short, because YARN makes room for it by cutting the start of the diagnostics. */
  static String line(Finding whole, String pageUrl) {
    Finding finding = withoutOthers(whole);
    String id = finding.containerId().orElse("");
    String settings = String.join(", ", Advice.conf(finding.advice()));
    String summary = Texts.shorten(Texts.printable(finding.summary()), MAX_SUMMARY);
    String line =
        "Coroner: "
            + finding.cause().name()
            + " ("
            + Ascii.toLowerCase(finding.confidence().name())
            + "). "
            + summary
            + (summary.endsWith(".") ? "" : ".")
            // Settings belong together, so it has all of them or none.
            + (settings.isEmpty() || settings.length() > MAX_SETTINGS
                ? ""
                : " Try " + Texts.printable(settings) + ".")
            + " More: coroner show "
            + id;
    String link = " or " + pageUrl + "#id=" + id;
    return pageUrl.isEmpty() || line.length() + link.length() > MAX_LINE ? line : line + link;
  }

  static String lineWithoutVerdict(String containerId) {
    return "Coroner: UNKNOWN (unsure). Its verdict was not ready when this was reported. More:"
        + " coroner show "
        + containerId;
  }

  static String postMortem(Finding finding) {
    StringWriter text = new StringWriter();
    Screen screen = new Screen(new PrintWriter(text), false);
    new FindingText(screen).print(withoutOthers(finding));
    screen.blank();
    screen.line(
        "This is what its node knew at its end. For more: coroner show "
            + finding.containerId().orElse(""));
    return text.toString();
  }

  /** An OOM killer's report names the node's other processes, and so may the summary. */
  private static Finding withoutOthers(Finding finding) {
    if (!finding.killer().filter(OOM_KILLERS::contains).isPresent()) {
      return finding;
    }
    String summary =
        finding.confidence() == Confidence.CERTAIN
            ? "This " + finding.noun() + " " + finding.cause().whatHappened() + "."
            : "An OOM kill came as this "
                + finding.noun()
                + " ended, and may have been of one of its processes.";
    return ImmutableFinding.copyOf(finding)
        .withSummary(summary)
        .withNodeMemory(Optional.empty())
        .withEvidence(
            Evidence.of(
                "Coroner",
                "The kernel's lines are left out, since they can name other users' processes."))
        .withAdvice(
            Iterables.filter(finding.advice(), each -> each.audience() == Advice.Audience.OWNER));
  }

  /**
   * Whether there is room for the line, without pushing out the figures at the start of a memory
   * kill's diagnostics.
   */
  public static boolean fits(String line, String diagnostics, int maxLength) {
    int timestamp = 32;
    int cut = diagnostics.length() + timestamp + line.length() - maxLength;
    int figures = diagnostics.indexOf("Current usage: ");
    return cut <= 0 || figures < 0 || cut < figures;
  }
}
