package io.github.yarncoroner.analysis.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableClusterLimits;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One row for each way to know a cause, with the traps beside the plain cases. */
class CausesTest {
  private static final String FULL_GC =
      "[9s][info][gc] GC(9) Pause Full (Allocation Failure) 1484M->1484M(1484M) 3346.143ms\n";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          the monitor's status is enough   | -104 | ``                                                              | YARN_PMEM_LIMIT
          its sentence outranks the number |   15 | Container [pid=7,containerID=#2] is running beyond physical memory limits. | YARN_PMEM_LIMIT
          Spark's sentence can mean vmem   |  143 | Container killed by YARN for exceeding memory limits. 7.2 GB of 4.2 GB virtual memory used. | YARN_VMEM_LIMIT
          the elastic controller           |  137 | container #2 killed by elastic cgroups OOM handler.             | YARN_ELASTIC_OOM
          a node OOM of its pid            |  137 | Out of memory: Killed process 77 (java) total-vm:8kB, anon-rss:4kB | KERNEL_OOM_NODE
          a cgroup kill                    |  137 | Memory cgroup out of memory: Killed process 77 (java) total-vm:8kB | KERNEL_OOM_CGROUP
          a kill at the parent's limit     |  137 | Task in /yarn/#2 killed as a result of limit of /yarn~Killed process 9 (java) total-vm:8kB | KERNEL_OOM_SHARED_CGROUP
          a bare kill line                 |  137 | Killed process 77 (java) total-vm:8kB, anon-rss:4kB             | KERNEL_OOM
          another process's kill           |  137 | Out of memory: Killed process 12 (java) total-vm:8kB            | UNEXPLAINED_SIGKILL
          earlyoom                         |  143 | earlyoom: sending SIGTERM to process 77 uid 1 "java": badness 9, VmRSS 4 MiB | USERSPACE_OOM_KILLER
          the first fault wins             |  143 | # java.lang.OutOfMemoryError: Java heap space                   | JVM_HEAP_OOM
          also over a stop                 | -106 | java.lang.OutOfMemoryError: GC overhead limit exceeded          | JVM_GC_OVERHEAD
          a JVM flag is not an error       |  143 | /usr/bin/java -XX:OnOutOfMemoryError='kill %p' Main             | UNEXPLAINED_SIGTERM
          futile full collections          | -106 | GCGCGC                                                          | GC_DEATH_SPIRAL
          one full collection is nothing   | -106 | GC                                                              | STOPPED_BY_RESOURCEMANAGER
          direct memory                    |   52 | java.lang.OutOfMemoryError: Cannot reserve 4 bytes of direct buffer memory | JVM_DIRECT_MEMORY_OOM
          metaspace                        |    1 | java.lang.OutOfMemoryError: Metaspace                           | JVM_METASPACE_OOM
          threads                          |    1 | java.lang.OutOfMemoryError: unable to create new native thread  | JVM_THREAD_LIMIT
          native memory, not a crash       |  134 | # There is insufficient memory for the Java Runtime Environment to continue. | JVM_NATIVE_OOM
          Python                           |    1 | Traceback (most recent call last):~MemoryError                  | PYTHON_MEMORY_ERROR
          NumPy                            |    1 | numpy.core._exceptions._ArrayMemoryError: Unable to allocate 9 GiB | PYTHON_MEMORY_ERROR
          Spark's error is not the JVM's   |   15 | java.lang.OutOfMemoryError: Not enough memory to build and broadcast the table | BROADCAST_TOO_LARGE
          results                          |   15 | results of 2 tasks (9.0 MiB) is bigger than spark.driver.maxResultSize (8.0 MiB) | RESULT_SIZE_LIMIT
          a timeout, then a stop           | -105 | Timed out after 600 secs~Container killed by the ApplicationMaster. | HEARTBEAT_TIMEOUT
          a bad option                     |    1 | Unrecognized VM option 'Nope'                                   | LAUNCH_FAILURE
          localization                     |-1000 | ``                                                              | LAUNCH_FAILURE
          a failed launch need not be one  |    1 | Exception from container-launch.                                | APPLICATION_ERROR
          a crash                          |  134 | #  SIGSEGV (0xb) at pc=0x00007f, pid=7                          | NATIVE_CRASH
          logs                             | -109 | ``                                                              | LOG_LIMIT
          too many executors failed        |   11 | Final app status: FAILED, exitCode: 11, (reason: Max number of executor failures (3) reached) | WORKERS_FAILED
          preemption                       | -102 | ``                                                              | PREEMPTED
          the text decides -100            | -100 | Container released by application                               | STOPPED_BY_APPLICATION
          a lost node                      | -100 | Container released on a *lost* node                             | NODE_LOST
          a NodeManager that shut down     | -107 | Container killed on application-finish event: Application killed on shutdown | NODE_LOST
          a full disk                      |    1 | java.io.IOException: No space left on device                    | DISK_FAILURE
          137 alone proves nothing         |  137 | Container killed on request. Exit code is 137                   | UNEXPLAINED_SIGKILL
          a killed Python driver           |   13 | SparkUserAppException: User application exited with 137         | UNEXPLAINED_SIGKILL
          154 is no signal                 |  154 | ``                                                              | UNKNOWN
          """)
  void namesTheCause(String claim, int exitStatus, String text, Cause expected) {
    String evidence =
        (text.matches("(GC)+") ? text.replace("GC", FULL_GC) : text).replace('~', '\n');

    List<Finding> findings = Cases.explain(Cases.given(2, exitStatus).withPids(70, 77), evidence);

    assertThat(findings).extracting(Finding::cause).containsExactly(expected);
    assertThat(findings.get(0).evidence()).isNotEmpty();
  }

  @Test
  void readsJava8sFullCollections() {
    String line =
        "9.1: [Full GC (Ergonomics) [PSYoungGen: 100K->99K(120K)] [ParOldGen: 900K->900K(900K)]"
            + " 1000K->999K(1020K), [Metaspace: 5K->5K(9K)], 1.2000 secs]\n";

    assertThat(Cases.explain(Cases.given(2, 143), line.repeat(4)).get(0).cause())
        .isEqualTo(Cause.GC_DEATH_SPIRAL);
  }

  @Test
  void containerCannotForgeTheNodeManagersWord() {
    String claim =
        "Container [pid=7,containerID="
            + Cases.container(2)
            + "] is running beyond physical memory limits. Container preempted by scheduler";

    assertThat(Cases.judge(Cases.witnessed(2, 1, "", "", claim)).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }

  @ParameterizedTest
  @CsvSource({
    "0.99, 10, GC_DEATH_SPIRAL",
    "0.86, 10, STOPPED_BY_RESOURCEMANAGER",
    "0.99, 2, STOPPED_BY_RESOURCEMANAGER"
  })
  void theCollectorsCpuShareShowsASpiral(double share, long seconds, Cause expected) {
    Death death =
        Cases.witnessed(2, -106, Cases.EXECUTOR, "", "")
            .withVitals(ImmutableVitals.builder().gcShare(share).gcSeconds(seconds).build());

    assertThat(Cases.judge(death).cause()).isEqualTo(expected);
  }

  @ParameterizedTest(name = "a kill at {0} and exit {1}")
  @CsvSource({
    "12:00:00, 1, KERNEL_OOM_NODE, CERTAIN",
    "11:59:40, 1, KERNEL_OOM_NODE, LIKELY",
    "11:57:00, 1, APPLICATION_ERROR, LIKELY",
    "10:00:00, 137, KERNEL_OOM_NODE, LIKELY",
    "10:07:00, 137, UNEXPLAINED_SIGKILL, UNSURE"
  })
  void killIsTheCauseOnlyIfTheEndFollowsSoon(
      String killedAt, int status, Cause cause, Confidence confidence) {
    Finding finding =
        Cases.explain(
                Cases.given(2, status).withPids(77),
                "[2026-05-02 12:00:01.000]Container exited with a non-zero exit code " + status,
                "May  2 "
                    + killedAt
                    + " w kernel: Out of memory: Killed process 77 (python) total-vm:8kB,"
                    + " anon-rss:4kB")
            .get(0);

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(cause, confidence);
  }

  @Test
  void unclaimedKillIsLikelyOnlyForASingleFit() {
    String kill =
        "May  2 12:00:00 w kernel: Out of memory: Killed process 77 (java) total-vm:8kB,"
            + " anon-rss:4kB";
    String death =
        "26/05/02 12:00:01 WARN YarnAllocator: Container marked as failed: #%d on host: w. Exit"
            + " status: 137.\n";

    assertThat(Cases.explain(Given.NOTHING, death.formatted(2), kill))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(tuple(Cause.KERNEL_OOM_NODE, Confidence.LIKELY));
    assertThat(Cases.explain(Given.NOTHING, death.formatted(2) + death.formatted(3), kill))
        .extracting(Finding::cause)
        .containsOnly(Cause.UNEXPLAINED_SIGKILL);
  }

  @Test
  void elasticControllerIsNamedAsTheSuspectWhereItIsOn() {
    Finding finding =
        Cases.judge(
            Cases.witnessed(2, 137, "job", "", "")
                .withLimits(ImmutableClusterLimits.builder().elastic(true).build()));

    assertThat(finding.cause()).isEqualTo(Cause.UNEXPLAINED_SIGKILL);
    assertThat(finding.summary()).contains("may have been YARN's elastic memory controller");
    assertThat(finding.advice().get(0).text()).contains("grep -h " + Cases.container(2));
  }
}
