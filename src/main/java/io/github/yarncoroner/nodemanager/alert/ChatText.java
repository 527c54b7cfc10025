package io.github.yarncoroner.nodemanager.alert;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import io.github.yarncoroner.common.model.AlertChange;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.text.Texts;
import java.util.regex.Pattern;

/**
 * An alert as one line for Slack, Mattermost or Google Chat. Its summary can hold text that a job
 * chose, such as a process's name, so the summary must not mention anyone or become a link.
 */
final class ChatText {
  /**
   * All three write mentions and links in angle brackets. A backtick would end the code span, in
   * which they apply no formatting and Mattermost looks for no mention.
   */
  private static final Escaper MARKUP =
      Escapers.builder()
          .addEscape('&', "&amp;")
          .addEscape('<', "&lt;")
          .addEscape('>', "&gt;")
          .addEscape('`', "'")
          .build();

  /**
   * The character that makes a bare word active: {@code @here}, {@code #channel}, {@code [a](b)}, a
   * URL, a host name or an IP address. A server may link a URL even in a code span.
   */
  private static final Pattern ACTIVATING =
      Pattern.compile("[@#\\]]|:(?=[/\\p{L}])|\\.(?=\\p{L}|\\d+\\.\\d)");

  private static final String ZERO_WIDTH_SPACE = "\u200b";

  private ChatText() {}

  static String of(AlertChange change) {
    Condition condition = change.alert().condition();
    return (change.firing() ? Texts.capitalise(condition.severity()) : "Resolved")
        + ": "
        + condition
        + change.node().map(node -> " on " + node).orElse("")
        + ". "
        + quoted(change.alert().summary())
        + change.link().map(link -> " " + link).orElse("");
  }

  private static String quoted(String untrusted) {
    String escaped = MARKUP.escape(Texts.printable(untrusted));
    return "`" + ACTIVATING.matcher(escaped).replaceAll("$0" + ZERO_WIDTH_SPACE) + "`";
  }
}
