package io.github.yarncoroner.linux.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.time.LogTime;
import io.github.yarncoroner.lab.Cases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelLogParserTest {
  private static final String KILL =
      "Out of memory: Killed process 7 (java) total-vm:8kB, anon-rss:4kB, file-rss:0kB";

  static List<OomKill> scan(String log) throws IOException {
    List<OomKill> kills = new ArrayList<>();
    KernelLogScanner.scan(new ByteArrayInputStream(log.getBytes(UTF_8)), "log", kills::add);
    return kills;
  }

  private static String describe(String log) throws IOException {
    return scan(log).stream()
        .map(
            kill ->
                kill.pid().orElse(0)
                    + " "
                    + kill.name().orElse("-")
                    + " "
                    + kill.killer()
                    + " "
                    + kill.scope()
                    + " "
                    + kill.anonRssKb().orElse(-1L))
        .collect(joining("; "));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2.6 kills a child     | Out of memory: kill process 7 (make) score 19 or a child~Killed process 9 (sh) | 9 sh KERNEL NODE -1
          RHEL 6                | Memory cgroup out of memory: Kill process 7 (java) score 2 or sacrifice child~Killed process 7, UID 498, (java) total-vm:8kB, anon-rss:4kB | 7 java KERNEL CGROUP 4
          a choice alone        | Out of memory: Kill process 7 (java) score 21 or sacrifice child | 7 java KERNEL NODE -1
          one line has no time  | Memory cgroup out of memory: Kill process 7 (java) score 2 or sacrifice child~[Sat May  2 12:00:00 2026] Killed process 7 (java) total-vm:8kB, anon-rss:4kB | 7 java KERNEL CGROUP 4
          a group's bare lines  | [5.1] Out of memory: Kill process 7 (java) score 2 or sacrifice child~[5.2] Killed process 7 (java)~[5.3] Tasks in /a are going to be killed due to memory.oom.group set~[5.4] Killed process 9 (sh) | 7 java KERNEL NODE -1; 9 sh KERNEL NODE -1
          a much later group    | [5.1] Out of memory: Killed process 7 (java)~[900.3] Tasks in /a are going to be killed due to memory.oom.group set~[900.4] Killed process 9 (sh) | 7 java KERNEL NODE -1; 9 sh KERNEL UNKNOWN -1
          a bare line           | Killed process 7 (java), UID 1003, total-vm:8kB, anon-rss:0kB | 7 java KERNEL UNKNOWN 0
          an awkward name       | Out of memory: Killed process 7 ((a b),pid=1) total-vm:8kB, anon-rss:4kB | 7 (a b),pid=1 KERNEL NODE 4
          twice is once         | Killed process 7 (java) total-vm:8kB, anon-rss:4kB~Killed process 7 (java) total-vm:8kB, anon-rss:1kB | 7 java KERNEL UNKNOWN 4
          earlyoom              | sending SIGTERM to process 7 uid 1000 "java": badness 67, VmRSS 4352 MiB | 7 java EARLYOOM NODE -1
          systemd-oomd          | Killed /a/b.scope due to memory pressure for /a | 0 - SYSTEMD_OOMD UNKNOWN -1
          invoking is not dying | java invoked oom-killer: gfp_mask=0x0~oom_reaper: reaped process 7 (java), now anon-rss:0kB | ``
          earlyoom's banner     | sending SIGTERM when mem <= 10.00% and swap <= 10.00% | ``
          a process posing      | May  2 12:00:00 w kernel[99]: Out of memory: Killed process 7 (java) total-vm:8kB | ``
          the journal knows     | {"MESSAGE":"Out of memory: Killed process 7 (java) total-vm:8kB","_TRANSPORT":"syslog","SYSLOG_IDENTIFIER":"kernel"} | ``
          """)
  void readsEachWording(String claim, String log, String expected) throws IOException {
    assertThat(describe(log.replace('~', '\n'))).isEqualTo(expected);
  }

  @Test
  void everyVictimOfAGroupKillIsInItsCgroup() throws IOException {
    String group = "/hadoop-yarn/" + Cases.container(2);
    String kill =
        "Memory cgroup out of memory: Killed process %d (java) total-vm:8kB, anon-rss:4kB\n";
    String log =
        "oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),oom_memcg="
            + group
            + ",task_memcg="
            + group
            + ",task=java,pid=7,uid=0\n"
            + kill.formatted(7)
            + "Tasks in "
            + group
            + " are going to be killed due to memory.oom.group set\n"
            + kill.formatted(5)
            + kill.formatted(7)
            + KILL.replace("7", "9").replace("Out", "x invoked oom-killer\nOut");

    assertThat(scan(log))
        .extracting(each -> each.containerId().orElse("none"))
        .containsExactly(Cases.container(2), Cases.container(2), "none");
  }

  @Property(seed = "1")
  void noPrefixNoiseOrBlockBoundaryLosesAKill(
      @ForAll("prefixes") String prefix,
      @ForAll @IntRange(min = 130_900, max = 131_100) int noise,
      @ForAll boolean windows)
      throws IOException {
    String end = windows ? "\r\n" : "\n";

    assertThat(describe("x".repeat(noise) + end + "[ 1.0] quiet" + end + prefix + KILL + end))
        .isEqualTo("7 java KERNEL NODE 4");
  }

  @Property(seed = "2")
  void wrappingAnywhereLosesNothing(@ForAll @IntRange(min = 30, max = 78) int width)
      throws IOException {
    // A break within the name can't be told from a space in it.
    assertThat(describe("[ 12.5] " + String.join("\n", Splitter.fixedLength(width).split(KILL))))
        .isEqualToIgnoringWhitespace("7 java KERNEL NODE 4");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"kernel, 7 java KERNEL NODE 4", "syslog, ''"})
  void journalEntryKeepsItsTransportWhenWrappedOrPretty(String transport, String expected)
      throws IOException {
    String entry =
        "{\"_TRANSPORT\":\"" + transport + "\",\"MESSAGE\":\"" + KILL + "\",\"PRIORITY\":\"3\"}";

    assertThat(describe(String.join("\n", Splitter.fixedLength(12).split(entry))))
        .isEqualTo(expected);
    assertThat(describe(entry.replace("memory: ", "memory:\n"))).isEqualTo(expected);
    assertThat(
            describe(
                entry
                    .replace("{", "{\n\t")
                    .replace("\",", "\",\n\t")
                    .replace("}", "\n}\n")
                    .repeat(2)))
        .isEqualTo(expected);
  }

  @Test
  void wrappedKillDeepInALogKeepsItsScope() throws IOException {
    String noise = "May  2 12:00:00 host cron[1]: ok\n".repeat(1000);

    assertThat(
            describe(
                noise + "May  2 12:00:01 host kernel: " + KILL.replace("memory: ", "memory:\n")))
        .isEqualTo("7 java KERNEL NODE 4");
  }

  @ParameterizedTest
  @CsvSource({
    "May  2 12:00:00, May 2 12:00:00",
    "Dec 31 23:59:58, Dec 31 23:59:58",
    "2026-12-03T01:02:03.456+01:00, 2026-12-03 01:02:03"
  })
  void timeIsShownToTheSecond(String logged, String shown) {
    assertThat(LogTime.in(logged + " w kernel:").orElseThrow()).hasToString(shown);
  }

  @Test
  void theYearTurns() {
    ZonedDateTime newYear = ZonedDateTime.parse("2027-01-01T00:00:05Z");

    assertThat(LogTime.in("Dec 31 23:59:58 w kernel:").orElseThrow().before(newYear))
        .isEqualTo("2026-12-31T23:59:58Z");
  }

  @Provide
  Arbitrary<String> prefixes() {
    return Arbitraries.of(
        "",
        "  > ",
        "Mar  8 11:35:04 host1 kernel: [ 3454.697831] ",
        "2024-04-29T14:55:41.678628+02:00 host1 kernel: ",
        "[Thu Dec  7 00:05:15 2017] ",
        "mai 07 21:43:54 host1 kernel: ",
        "3,1234,3454697831,-;");
  }
}
