package io.github.yarncoroner.analysis.engine;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.advise.AdminAdvice;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ClusterLimits;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableClusterLimits;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  private static final String HEAP = "java.lang.OutOfMemoryError: Java heap space";
  private static final String DIRECT = "java.lang.OutOfMemoryError: Direct buffer memory";
  private static final Map<String, String> MAINS =
      Map.of(
          "executor",
          "spark.executor.YarnCoarseGrainedExecutorBackend",
          "driver",
          "spark.deploy.yarn.ApplicationMaster",
          "launcher",
          "spark.deploy.yarn.ExecutorLauncher",
          "reduce",
          "hadoop.mapred.YarnChild host 1 attempt_1_1_r_000001_0",
          "mr-am",
          "hadoop.mapreduce.v2.app.MRAppMaster",
          "tez",
          "tez.runtime.task.TezChild",
          "flink",
          "flink.yarn.YarnTaskExecutorRunner -D taskmanager.memory.jvm-metaspace.size=268435456b");

  private static ImmutableDeath death(String role, String options, int status, String stderr) {
    return Cases.witnessed(
            2, status, "java " + options + " org.apache." + MAINS.get(role), "", stderr)
        .withAllocatedBytes(3 * GIB);
  }

  private static List<String> settings(Death death) {
    return Cases.judge(death).advice().stream()
        .flatMap(advice -> advice.assignment().stream())
        .toList();
  }

  @Test
  void smallLimitOnMetaspaceIsMoreThanDoubled() {
    String error = "java.lang.OutOfMemoryError: Metaspace";

    assertThat(settings(death("executor", "-Xmx2g -XX:MaxMetaspaceSize=96m", 1, error)))
        .contains("spark.executor.extraJavaOptions=-XX:MaxMetaspaceSize=608m");
  }

  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          executor |    52 | Java heap space | spark.executor.memory=4g
          driver   |    15 | Java heap space | spark.driver.memory=4g
          launcher |    15 | Java heap space | spark.yarn.am.memory=4g
          executor |  -104 |                 | spark.executor.memoryOverhead=2g
          driver   |  -104 |                 | spark.driver.memoryOverhead=2g
          reduce   |     1 | Java heap space | mapreduce.reduce.java.opts=-Xmx4g;mapreduce.reduce.memory.mb=5120
          mr-am    |  -104 |                 | yarn.app.mapreduce.am.resource.mb=6144
          tez      |  -104 |                 | tez.task.resource.memory.mb=6144
          tez      |     1 | Java heap space at org.apache.hadoop.hive.ql.X | hive.tez.java.opts=-Xmx4g;hive.tez.container.size=5120
          flink    |     1 | Metaspace       | taskmanager.memory.jvm-metaspace.size=512m;taskmanager.memory.process.size=4g
          executor |  -103 |                 | yarn.nodemanager.vmem-check-enabled=false
          driver   |    15 | Not enough memory to build and broadcast | spark.sql.autoBroadcastJoinThreshold=-1;spark.driver.memory=4g
          """)
  void namesTheSettingAndAValue(String role, int status, String error, String expected) {
    assertThat(
            settings(
                death(
                    role,
                    "-Xmx2g",
                    status,
                    error == null ? "" : "java.lang.OutOfMemoryError: " + error)))
        .containsExactly(expected.split(";"));
  }

  @Test
  void keepsTheUsersOtherOptionsAndDropsSparksOwn() {
    Death death =
        death(
            "executor",
            "-server -Xmx2g '-Dname=a b' -XX:MaxDirectMemorySize=256m -Dspark.driver.port=1"
                + " -XX:+UseG1GC",
            52,
            DIRECT);

    assertThat(settings(death))
        .containsExactly(
            "spark.executor.extraJavaOptions=\"-Dname=a b\" -XX:+UseG1GC"
                + " -XX:MaxDirectMemorySize=512m",
            "spark.executor.memoryOverhead=1280m");
  }

  @Test
  void neverPassesTheLargestAllocation() {
    ImmutableDeath death = death("executor", "-Xmx2g", 52, HEAP);

    assertThat(
            settings(
                death.withLimits(
                    ImmutableClusterLimits.builder().maxAllocationBytes(4 * GIB).build())))
        .containsExactly("spark.executor.memory=2688m");
    assertThat(
            settings(
                death.withLimits(
                    ImmutableClusterLimits.builder().maxAllocationBytes(3 * GIB).build())))
        .isEmpty();
  }

  @Test
  void maximumBelowTheContainersOwnSizeIsNotTheClusters() {
    ClusterLimits stale = ImmutableClusterLimits.builder().maxAllocationBytes(GIB).build();

    assertThat(settings(death("executor", "-Xmx2g", 52, HEAP).withLimits(stale)))
        .containsExactly("spark.executor.memory=4g");
  }

  @Test
  void overheadIsCurrentOnlyWhereItWasReadAndKeepsItsOldName() {
    ImmutableDeath unread = death("executor", "-Xmx2g", -104, "");
    Death read =
        unread.withLaunch(
            ImmutableLaunch.copyOf(unread.launch())
                .withSettings(Map.of("spark.yarn.executor.memoryOverhead", "512")));

    assertThat(Cases.judge(unread).advice().get(0).current()).isEmpty();
    assertThat(Cases.judge(read).advice().get(0).current()).contains("512");
    assertThat(settings(read)).containsExactly("spark.yarn.executor.memoryOverhead=1024");
  }

  @Test
  void theStepFollowsPythonsShareAndTheCurve() {
    ImmutableDeath death = death("executor", "-Xmx2g", -104, "");
    Vitals python =
        ImmutableVitals.builder()
            .addPeak(ProcessUse.of(1, "java", GIB), ProcessUse.of(2, "python3", 2 * GIB))
            .build();
    Vitals flat =
        ImmutableVitals.builder()
            .samples(LongStream.range(0, 9).mapToObj(i -> Sample.of(i * 60, 3 * GIB)).toList())
            .build();

    assertThat(settings(death.withVitals(python)))
        .containsExactly("spark.executor.memoryOverhead=3g");
    assertThat(settings(death.withVitals(flat)))
        .containsExactly("spark.executor.memoryOverhead=1536m");
  }

  @Test
  void pointsToCoresAndCachingOnlyOnEvidence() {
    Death crowded =
        Cases.witnessed(
            2,
            52,
            Cases.EXECUTOR.replace("--cores 1", "--cores 8"),
            "",
            "WARN MemoryStore: Not enough space to cache rdd_1_2 in memory!\n" + HEAP);

    assertThat(settings(crowded))
        .containsExactly(
            "spark.executor.memory=4g",
            "spark.executor.cores=4",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer");
  }

  @Test
  void benignStopHasNoAdviceAndSaysSo() {
    Finding finding = Cases.judge(death("executor", "-Xmx2g", -102, ""));

    assertThat(finding.advice()).isEmpty();
    assertThat(finding.summary()).contains("not a failure");
  }

  @Test
  void overcommittedNodeGetsAShareThatFits() {
    ImmutableNodeMemory memory =
        ImmutableNodeMemory.builder()
            .totalBytes(64 * GIB)
            .outsideBytes(8 * GIB)
            .yarnBytes(62 * GIB)
            .build();

    assertThat(AdminAdvice.overcommit(memory).flatMap(Advice::assignment))
        .contains("yarn.nodemanager.resource.memory-mb=54016");
    assertThat(AdminAdvice.overcommit(memory.withYarnBytes(56 * GIB))).isEmpty();
  }

  @Test
  void sizeIsNeverBelowWhatWasMeasured() {
    Death death =
        Cases.witnessed(
                2,
                -104,
                "./run",
                "is running beyond physical memory limits. Current usage: 284 MB of 64 MB physical"
                    + " memory used; 1 GB of 2 GB virtual memory used. Killing container.",
                "")
            .withAllocatedBytes(64 * MIB);

    assertThat(Cases.judge(death).advice().get(0).text()).contains("a container of 512 MiB");
  }

  @Test
  void heapAboveItsContainerIsNamedAsTheReason() {
    Death death = death("reduce", "-Xmx2g", -104, "").withAllocatedBytes(512 * MIB);

    assertThat(Cases.judge(death).advice().get(0).text())
        .startsWith("-Xmx2g leaves no room for the rest of the JVM in a container of 512 MiB.");
    assertThat(settings(death)).containsExactly("mapreduce.reduce.memory.mb=2560");
  }

  @Test
  void pastedOptionsKeepTheJobsOwnAndNameNoFolderOfTheDeadContainer() {
    String folder = "/logs/" + Cases.APPLICATION + "/container_1700000000000_0001_01_000002";
    Death death =
        death(
            "reduce",
            "-Djava.net.preferIPv4Stack=true -Xmx1g --add-opens java.base/java.io=ALL-UNNAMED"
                + " -Xloggc:"
                + folder
                + "/gc.log -Dyarn.app.container.log.dir="
                + folder,
            1,
            HEAP);

    assertThat(settings(death))
        .containsExactly(
            "mapreduce.reduce.java.opts=--add-opens=java.base/java.io=ALL-UNNAMED"
                + " -Xloggc:<LOG_DIR>/gc.log -Xmx2g");
  }

  @Test
  void hiveGetsItsOwnSettingsAndNeverItsOptionsAlone() {
    String log = HEAP + "\nat org.apache.hadoop.hive.ql.exec.tez.TezProcessor.run(T.java:1)";

    assertThat(settings(death("tez", "-Xmx300m", 1, log).withAllocatedBytes(2 * GIB)))
        .containsExactly("hive.tez.java.opts=-Xmx600m", "hive.tez.container.size=2048");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          flink.size alone decides       | flink.size=1280m                  | Java heap space      | flink.size=2560m
          both totals grow alike         | flink.size=1280m process.size=2g  | Java heap space      | flink.size=2560m process.size=3328m
          fixed parts need no total      | task.heap.size=1g managed.size=1g | Java heap space      | task.heap.size=2g
          metaspace is not in flink.size | flink.size=1280m                  | Metaspace            | jvm-metaspace.size=512m
          direct memory is               | flink.size=1280m                  | Direct buffer memory | task.off-heap.size=256m flink.size=1920m
          process.size alone decides     | process.size=2g                   | Java heap space      | process.size=4g
          """)
  void flinkIsRaisedWhereItsSizeIsDecided(String claim, String set, String error, String advised) {
    String prefix = "taskmanager.memory.";
    String log =
        Stream.of(set.split(" "))
            .map(each -> "Loading configuration property: " + prefix + each.replace("=", ", "))
            .collect(joining("\n"));
    Death death =
        death("flink", "", 1, log + "\njava.lang.OutOfMemoryError: " + error)
            .withAllocatedBytes(2 * GIB);

    assertThat(String.join(" ", settings(death)).replace(prefix, "")).isEqualTo(advised);
  }

  @Test
  void vertexNameAloneIsNoHiveWhereTheTasksOwnLogIsRead() {
    Death death = death("tez", "-Xmx409m", 1, "VertexName: Map 1, of 1\n" + HEAP);

    assertThat(settings(ImmutableDeath.copyOf(death).withAllocatedBytes(512 * MIB)))
        .containsExactly("tez.task.resource.memory.mb=1024");
  }

  @Test
  void tezMasterGetsNoMoreHeapForTheTaskErrorInItsHistoryFile() {
    String history =
        "{\"config\":{\"collector.class\":\"org.apache.hadoop.mapred.MapTask$MapOutputBuffer\"}}\n"
            + "{\"otherinfo\":\""
            + "x".repeat(300)
            + "\"}\n{\"entity\":\""
            + Cases.container(2)
            + "\",\"diagnostics\":\"Encountered an Error while executing task:"
            + " java.lang.OutOfMemoryError: Java heap space\"}\n";
    String command = "java -Xmx614m org.apache.tez.dag.app.DAGAppMaster";

    assertThat(settings(Cases.witnessed(1, 1, command, "", history))).isEmpty();
  }

  @Test
  void newNameOfTheOverheadOverridesTheOld() {
    ImmutableDeath death = death("executor", "-Xmx2g", -104, "");
    Launch launch =
        ImmutableLaunch.copyOf(death.launch())
            .withSettings(
                Map.of(
                    "spark.yarn.executor.memoryOverhead", "512",
                    "spark.executor.memoryOverhead", "1g"));

    assertThat(settings(death.withLaunch(launch)))
        .containsExactly("spark.executor.memoryOverhead=2g");
  }

  @Test
  void curveEndsWithTheReadingThatKilled() {
    Death killed =
        Cases.witnessed(
                2,
                -104,
                "./run",
                "is running beyond physical memory limits. Current usage: 162 MB of 128 MB physical"
                    + " memory used",
                "")
            .withVitals(
                ImmutableVitals.builder()
                    .samples(LongStream.range(0, 4).mapToObj(i -> Sample.of(i, 41 * MIB)).toList())
                    .build());

    assertThat(Cases.judge(killed).memory().orElseThrow().samples())
        .endsWith(Sample.of(3, 41 * MIB), Sample.of(4, 162 * MIB));
  }

  @Test
  void derivedHeapNeedsNoOptions() {
    assertThat(settings(death("reduce", "-Xmx820m", 1, HEAP).withAllocatedBytes(GIB)))
        .containsExactly("mapreduce.reduce.memory.mb=2048");
  }

  @Test
  void overheadThatIsNotKnownGetsAnIncrease() {
    Advice advice =
        Cases.judge(death("executor", "-Xmx4g", -104, "").withAllocatedBytes(17 * GIB))
            .advice()
            .get(0);

    assertThat(advice.suggested()).isEmpty();
    assertThat(advice.increase()).contains("2176m");
  }

  @Test
  void nextCommandSuitsWhatTheReaderHas() {
    Finding pasted =
        Cases.explain(
                ImmutableGiven.builder().build(),
                "Container container_1700000000000_0001_01_000002 exited with exit code 143")
            .get(0);

    assertThat(pasted.advice().get(0).text())
        .contains("yarn logs -applicationId " + Cases.APPLICATION)
        .doesNotContain("coroner show");
    assertThat(Cases.judge(death("executor", "", 143, "")).advice().get(0).text())
        .contains("coroner show " + Cases.APPLICATION);
  }
}
