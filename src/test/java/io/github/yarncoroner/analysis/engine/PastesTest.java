package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Cases;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few pasted lines, with no id or status given beside them. "~" is a line break. */
class PastesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a measurement is no death | INFO ContainersMonitorImpl: Memory usage of ProcessTree 7 for container-id #2: 1 GB of 2 GB physical memory used; 1 GB of 4 GB virtual memory used | ``
          the NodeManager was asked | INFO ContainerManagerImpl: Stopping container with container Id: #2~WARN DefaultContainerExecutor: Exit code from container #2 is : 143 | STOPPED_BY_APPLICATION
          quotes from a web page    | Container [pid=7,containerID=#2] is running 9B beyond the &apos;VIRTUAL&apos; memory limit. | YARN_VMEM_LIMIT
          an unusable node          | TaskAttempt killed because it ran on unusable node w:8041. AttemptId:attempt_1_0001_m_000001_0 | NODE_LOST
          a refused start           | Container launch failed for #2 : InvalidAuxServiceException: The auxService:x does not exist | LAUNCH_FAILURE
          an unreachable node       | failed 2 times due to Error launching appattempt_1_0001_000002. Got exception: java.net.ConnectException: refused | LAUNCH_FAILURE
          the launcher in Chinese   | Container id: #2~Exit code: 1~Last 4096 bytes of stderr :~错误: 找不到或无法加载主类 a.B | LAUNCH_FAILURE
          no Java                   | Container id: #2~Exit code: 1~Last 4096 bytes of stderr :~Error: JAVA_HOME is not set | LAUNCH_FAILURE
          no room for the heap      | Error occurred during initialization of VM~Could not reserve enough space for object heap | JVM_NATIVE_OOM
          a failed commit           | VM warning: INFO: os::commit_memory(0x5c0000000, 716177408, 0) failed; error='Cannot allocate memory' | JVM_NATIVE_OOM
          no thread for the GC      | There is insufficient memory for the Java Runtime Environment to continue.~# Cannot create GC thread. | JVM_THREAD_LIMIT
          a silent master           | failed 2 times due to ApplicationMaster for attempt appattempt_1_0001_000002 timed out. | HEARTBEAT_TIMEOUT
          a silent TaskManager      | TimeoutException: Heartbeat of TaskManager with id #2 timed out. | HEARTBEAT_TIMEOUT
          a killed streaming child  | Task Id : attempt_1_0001_m_000001_0, Status : FAILED~Error: waitOutputThreads(): subprocess failed with code 137 | UNEXPLAINED_SIGKILL
          numpy's own class         | Traceback (most recent call last):~numpy.core._exceptions.MemoryError: Unable to allocate 74.5 GiB | PYTHON_MEMORY_ERROR
          the fetcher's own fault   | FetchFailedException: failed to allocate 16777216 byte(s) of direct memory (used: 7, max: 8) | JVM_DIRECT_MEMORY_OOM
          results, before the abort | ERROR TaskSetManager: Total size of results (2 GB) is bigger than spark.driver.maxResultSize (1 GB) | RESULT_SIZE_LIMIT
          a full disk was outlived  | WARN Cache: No space left on device~ERROR ApplicationMaster: User class threw exception: a.BadTableException: t | APPLICATION_ERROR
          """)
  void namesTheCause(String claim, String text, String expected) {
    assertThat(
            Cases.explain(Given.NOTHING, text.replace('~', '\n')).stream()
                .map(each -> each.cause().name())
                .collect(joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void executionMemoryIsTheExecutorsThoughTheDriverTellsOfIt() {
    String log =
        "ERROR ApplicationMaster: User class threw exception: org.apache.spark.SparkException: Job"
            + " aborted due to stage failure, most recent failure: Lost task 0.3 in stage 5.0 (TID"
            + " 9, w, executor 2): SparkOutOfMemoryError: Unable to acquire 65536 bytes of memory,"
            + " got 0";

    Finding driver =
        Cases.judge(
            Cases.witnessed(
                1, 15, "java -Xmx1g org.apache.spark.deploy.yarn.ApplicationMaster", "", log));

    assertThat(driver.advice())
        .extracting(Advice::setting)
        .startsWith(Optional.of("spark.executor.memory"));
  }
}
