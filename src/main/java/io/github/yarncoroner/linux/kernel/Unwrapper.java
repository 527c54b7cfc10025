package io.github.yarncoroner.linux.kernel;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins the lines that a paste wrapped, or that a newline in a process's name split. */
final class Unwrapper {
  static final int MAX_PARTS = 12;
  private static final String EVENT =
      "(?:[Kk]ill|Killed|Killing|to) process|oom-kill|oom_reaper|Task in /|Killed /|Marked /";
  private static final Pattern HAS_EVENT = Pattern.compile(EVENT);
  private static final Pattern BEGINS_EVENT =
      Pattern.compile(EVENT + "|[Oo]ut of memory|Memory cgroup");
  private static final Pattern OPEN_NAME =
      Pattern.compile(
          "(?s)(?:[Kk]ill(?:ed)? process \\d{1,9}(?:, UID \\d{1,10},)?"
              + " \\([^)]{0,15}|,task=[^=]{0,15})$");

  private final Consumer<KernelLine> consumer;
  private @Nullable KernelLine held;
  private int parts;

  Unwrapper(Consumer<KernelLine> consumer) {
    this.consumer = consumer;
  }

  void accept(KernelLine line) {
    if (line.whole().isEmpty()) {
      return;
    }
    if (held != null && parts < MAX_PARTS && continues(held, line)) {
      held = held.followedBy(line, line.prefixed() ? "\n" : " ");
      parts++;
      return;
    }
    finish();
    held = line;
    parts = 1;
  }

  private static boolean continues(KernelLine held, KernelLine next) {
    if (next.prefixed()) {
      return endsInName(held) && !BEGINS_EVENT.matcher(next.message()).find();
    }
    boolean secondEvent =
        HAS_EVENT.matcher(held.message()).find() && BEGINS_EVENT.matcher(next.message()).find();
    return !secondEvent && !next.message().startsWith("[");
  }

  private static boolean endsInName(KernelLine line) {
    String message = line.message();
    return (message.contains(" process ") || message.contains(",task="))
        && OPEN_NAME.matcher(message).find();
  }

  /** Passes on the held line, unless the rest of it is plainly still to come. */
  void pause() {
    if (held != null && !endsInName(held)) {
      finish();
    }
  }

  void finish() {
    KernelLine line = held;
    held = null;
    if (line != null) {
      consumer.accept(line);
    }
  }
}
