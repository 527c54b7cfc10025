package io.github.yarncoroner.nodemanager.watch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills over a made-up /proc. The guest suite proves the same on a real kernel. */
class KillsTest {
  private FakeNode node;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
  }

  @AfterEach
  void stop() {
    node.stop();
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  /** Its shell has pid 100, and its JVM 101. */
  private FakeContainer running(int exitStatus) throws IOException {
    node.proc.process(100, "bash", 2, 50, 1);
    node.proc.process(101, "java", 100, 51, 500);
    node.start();
    FakeContainer container =
        new FakeContainer(Cases.container(2), 100, Cases.EXECUTOR, exitStatus);
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(3);
    return container;
  }

  private Finding end(FakeContainer container, String line) throws IOException {
    Files.writeString(node.kernelLog, line, StandardOpenOption.APPEND);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(31);
    return Iterables.getOnlyElement(node.findings());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "confirmed by the counter, oom_kill 1, KERNEL_OOM_NODE, 0",
    "forged, oom_kill 0, UNEXPLAINED_SIGKILL, 1"
  })
  void syslogLineIsCheckedAgainstTheCounter(
      String claim, String vmstat, Cause expected, long contradicted) throws IOException {
    FakeContainer container = running(137);
    node.proc.end(101);
    node.proc.write("vmstat", vmstat);

    assertThat(end(container, Lab.killLine(101, "java")).cause()).isEqualTo(expected);
    assertThat(node.measures.get(Measure.LINES_CONTRADICTED)).isEqualTo(contradicted);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, -5})
  void kernelWithoutACounterIsBelievedInAnyTimeZone(int hoursOff) throws Exception {
    node.proc.write("vmstat", "");
    FakeContainer container = running(137);
    node.proc.end(101);
    String time =
        DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US)
            .format(LocalDateTime.now().plusHours(hoursOff));

    assertThat(end(container, Lab.killLine(101, "java").replaceFirst("\\S+", time)))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM_NODE, Confidence.CERTAIN);
  }

  @Test
  void withoutALogTheCounterSpeaksAndTheFindingGivesTheFix() throws IOException {
    node.settings.put(Settings.KERNEL_LOG.name(), node.kernelLog + "-missing");
    FakeContainer container = running(137);
    node.proc.counter(1);
    Finding finding = end(container, "");

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM, Confidence.LIKELY);
    assertThat(finding.unchecked())
        .anyMatch(
            note ->
                note.contains("no readable log explains") && note.contains("kernel-log to auto"));
  }

  @ParameterizedTest(name = "{0} counted, and two containers got SIGKILL {1} s apart: {2}")
  @CsvSource({
    "2, 0, KERNEL_OOM",
    "2, 1, KERNEL_OOM",
    "1, 0, UNEXPLAINED_SIGKILL",
    "1, 1, UNEXPLAINED_SIGKILL"
  })
  void countedKillsAreBlamedOnlyIfThereIsOneForEach(int counted, int apart, Cause expected)
      throws IOException {
    node.settings.put(Settings.KERNEL_LOG.name(), node.kernelLog + "-missing");
    node.start();
    node.proc.counter(counted);
    node.tell(LifeEvent.Kind.ENDED, new FakeContainer(Cases.container(2), 0, "job", 137));
    node.run(apart);
    node.tell(LifeEvent.Kind.ENDED, new FakeContainer(Cases.container(3), 0, "job", 137));
    node.run(10);

    assertThat(node.findings()).extracting(Finding::cause).containsExactly(expected, expected);
  }

  @Test
  void victimIsStillKnownAfterSamplingHasStalled() throws IOException {
    FakeContainer container = running(137);
    node.clock.advance(Duration.ofSeconds(22));
    node.proc.end(101);
    node.proc.counter(1);
    String line = Lab.killLine(101, "java").replaceFirst("\\S+", node.clock.now().toString());
    Finding finding = end(container, line);
    assertThat(finding.confidence()).isEqualTo(Confidence.CERTAIN);
    assertThat(finding.summary())
        .startsWith("The node ran out of memory and the kernel killed this");
  }

  private static String cgroupKill(int pid, String limited, String victims, int limitGib) {
    String head = OffsetDateTime.now() + " worker-01 kernel: ";
    return Stream.of(
            "java invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0, oom_score_adj=0",
            "memory: usage %1$dkB, limit %1$dkB, failcnt 9".formatted(limitGib * 1024 * 1024),
            "oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),cpuset=/,mems_allowed=0,oom_memcg=%s,task_memcg=%s,task=java,pid=%d,uid=1000"
                .formatted(limited, victims, pid),
            "Memory cgroup out of memory: Killed process %d (java) total-vm:9000000kB, anon-rss:1992294kB, file-rss:0kB"
                .formatted(pid))
        .map(line -> head + line + "\n")
        .collect(joining());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "the limit is far above the allocation, 16, 0, KERNEL_OOM_SHARED_CGROUP",
    "it is the NodeManager's own, 5, 5, KERNEL_OOM_SHARED_CGROUP",
    "it is the container's allocation, 4, 16, KERNEL_OOM_CGROUP"
  })
  void limitOfTheNodeManagersOwnDockerContainerIsShared(
      String claim, int limitGib, int ownGib, Cause expected) throws IOException {
    node.proc.write("meminfo", "MemTotal: 268435456 kB\n");
    node.proc.write("../sys/fs/cgroup/memory.max", ownGib == 0 ? "max" : "" + ownGib * Sizes.GIB);
    FakeContainer container = running(137);
    container.allocation().set(4 * Sizes.GIB);
    node.run(2);
    node.proc.end(101);
    node.proc.counter(1);
    Finding finding = end(container, cgroupKill(101, "/docker/abc", "/docker/abc", limitGib));
    assertThat(finding.cause()).isEqualTo(expected);
    assertThat(node.firing().stream().anyMatch(alert -> alert.condition() == Condition.NODE_OOM))
        .isEqualTo(expected == Cause.KERNEL_OOM_SHARED_CGROUP);
  }

  @ParameterizedTest(name = "a kill at the limit of {0} alerts: {1}")
  @CsvSource({"/kubepods/other, false", "/kubepods/ours, true"})
  void anotherPodsKillIsNoAlert(String pod, boolean alerts) throws IOException {
    node.proc.write("2/cgroup", "0::/kubepods/ours/nodemanager\n");
    node.start();
    node.proc.counter(1);
    Files.writeString(
        node.kernelLog, cgroupKill(900, pod, pod + "/app", 2), StandardOpenOption.APPEND);
    node.run(3);
    assertThat(node.measures.get(Measure.OOM_KILLS_CGROUP)).isOne();
    assertThat(node.firing()).hasSize(alerts ? 1 : 0);
  }

  @Test
  void killOfAReusedPidIsNotTheContainers() throws Exception {
    FakeContainer container = running(1);
    node.proc.process(101, "postgres", 1, 9000, 4000);
    node.run(5);
    node.proc.end(101);
    node.proc.counter(1);

    assertThat(end(container, Lab.killLine(101, "postgres")).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }
}
