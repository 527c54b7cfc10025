package io.github.yarncoroner.linux.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Follows systemd's journal, which knows whether a line came from the kernel. */
final class JournalFeed implements Feed {
  static final String NAME = "journal";
  private static final int PROBE_SECONDS = 20;

  private final Process process;
  private final LinePump pump;
  private String cursor;

  JournalFeed(Optional<String> saved) throws IOException {
    String newest = newestSystemEntry();
    cursor = saved.filter(text -> text.matches("s=[\\w;=]+")).orElse(newest);
    // --merge keeps the boots before this one, which newer releases leave out when following.
    process =
        journalctl(
            "--follow",
            "--no-tail",
            "--merge",
            "--after-cursor=" + cursor,
            "_TRANSPORT=kernel",
            "+",
            "SYSLOG_IDENTIFIER=earlyoom",
            "SYSLOG_IDENTIFIER=systemd-oomd");
    pump = new LinePump(process.getInputStream());
  }

  /**
   * Without access, journalctl prints no entries and succeeds. The kernel's lines may only have
   * rotated away, so then root's own show whether this user may read the system's journal.
   */
  private static String newestSystemEntry() throws IOException {
    Optional<String> newest = newest("_TRANSPORT=kernel");
    return (newest.isPresent() ? newest : newest("_UID=0"))
        .orElseThrow(() -> new IOException("it shows this user none of the system's entries"));
  }

  private static Optional<String> newest(String match) throws IOException {
    Process probe = journalctl("--lines=1", match);
    try (InputStream in = probe.getInputStream()) {
      if (!probe.waitFor(PROBE_SECONDS, SECONDS)) {
        throw new IOException("journalctl gave no answer");
      }
      return cursorOf(new String(ByteStreams.toByteArray(in), UTF_8).trim());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    } finally {
      probe.destroy();
    }
  }

  private static Process journalctl(String... arguments) throws IOException {
    List<String> command =
        Lists.newArrayList("journalctl", "--quiet", "--no-pager", "--output=json");
    command.addAll(asList(arguments));
    return new ProcessBuilder(command).redirectError(new File("/dev/null")).start();
  }

  private static Optional<String> cursorOf(String entry) {
    return Json.read(entry, JsonObject.class).flatMap(json -> Json.text(json, "__CURSOR"));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean canBeForged() {
    return false;
  }

  @Override
  public boolean poll(KernelLogParser parser) throws IOException {
    List<String> entries = pump.take();
    entries.forEach(parser::accept);
    if (!entries.isEmpty()) {
      cursor = cursorOf(entries.get(entries.size() - 1)).orElse(cursor);
    }
    return !entries.isEmpty();
  }

  @Override
  public String cursor() {
    return cursor;
  }

  @Override
  public void close() {
    pump.close();
    process.destroy();
  }
}
