package io.github.yarncoroner.linux.host;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads /proc. A process can end at any moment, so what can't be read is absent, not an error. */
public final class Proc {
  private static final int BUFFER_BYTES = 32 * 1024;

  private static final Pattern FULL_STALLS = Pattern.compile("full avg10=(\\S+)");

  private final String root;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final long pageBytes;

  /** Not for use by several threads. */
  public Proc(Path root) {
    this.root = root + "/";
    // The same size in kB and in pages shows how large a page is.
    long pages =
        read("self/statm")
            .map(line -> Longs.tryParse(line.substring(0, Math.max(0, line.indexOf(' ')))))
            .orElse(0L);
    long bytes = field("self/status", "VmSize:").orElse(0L) * KIB;
    this.pageBytes =
        pages == 0 || bytes < pages * 2 * KIB ? 4 * KIB : Long.highestOneBit(bytes / pages * 3 / 2);
  }

  public static Proc ofThisMachine() {
    return new Proc(Paths.get("/proc"));
  }

  public int[] pids() {
    return numbersIn("");
  }

  public int[] threads(int pid) {
    return numbersIn(pid + "/task");
  }

  private int[] numbersIn(String folder) {
    String[] names = new File(root + folder).list();
    return names == null
        ? new int[0]
        : Arrays.stream(names)
            .filter(name -> Character.isDigit(name.charAt(0)))
            .mapToInt(Integer::parseInt)
            .toArray();
  }

  public Optional<ProcessStat> stat(int pid) {
    return read(pid + "/stat").flatMap(line -> ProcessStat.parse(pid, line, pageBytes));
  }

  public Optional<ProcessStat> threadStat(int pid, int thread) {
    return read(pid + "/task/" + thread + "/stat")
        .flatMap(line -> ProcessStat.parse(thread, line, pageBytes));
  }

  public Optional<Long> uid(int pid) {
    return field(pid + "/status", "Uid:");
  }

  public String cgroups(int pid) {
    return read(pid + "/cgroup").orElse("");
  }

  public String commandLine(int pid) {
    return read(pid + "/cmdline").orElse("").replace('\0', ' ');
  }

  public int ownPid() {
    return read("self/stat")
        .map(line -> Ints.tryParse(line.substring(0, Math.max(0, line.indexOf(' ')))))
        .orElse(0);
  }

  /**
   * With hidepid, other users' processes can't be seen, and init is always another's or root's own.
   * A remount can change the answer. Any thread may ask.
   */
  public boolean hidesOthers() {
    return !new File(root + "1/stat").canRead();
  }

  /** Linux counts OOM kills since 4.13. */
  public Optional<Long> killCounter() {
    return field("vmstat", "oom_kill ");
  }

  public Optional<Long> memoryBytes(String name) {
    return field("meminfo", name + ":").map(kb -> kb * KIB);
  }

  /** From /proc/pressure/memory, which Linux has had since 4.20 and a distribution may turn off. */
  public Optional<Double> stalledPercent() {
    return read("pressure/memory")
        .map(FULL_STALLS::matcher)
        .filter(Matcher::find)
        .map(stalls -> Doubles.tryParse(stalls.group(1)));
  }

  public String bootId() {
    return read("sys/kernel/random/boot_id").orElse("").trim();
  }

  public Instant bootTime(Instant now) {
    double uptime =
        read("uptime")
            .map(line -> Doubles.tryParse(line.substring(0, Math.max(0, line.indexOf(' ')))))
            .orElse(0.0);
    return now.minusMillis((long) (uptime * 1000));
  }

  /** The number after {@code name} at the start of a line. */
  Optional<Long> field(String file, String name) {
    String text = "\n" + read(file).orElse("");
    int at = text.indexOf("\n" + name);
    if (at < 0) {
      return Optional.empty();
    }
    int start = at + 1 + name.length();
    while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
      start++;
    }
    int end = CharMatcher.whitespace().indexIn(text, start);
    return Optional.ofNullable(
        Longs.tryParse(text.substring(start, end < 0 ? text.length() : end)));
  }

  private Optional<String> read(String file) {
    try (InputStream in = new FileInputStream(root + file)) {
      return Optional.of(
          new String(buffer, 0, ByteStreams.read(in, buffer, 0, buffer.length), UTF_8));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
