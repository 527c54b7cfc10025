package io.github.yarncoroner.suites;

import java.util.List;

/**
 * A Spark job that fails in a known way.
 *
 * @param neededMb the smallest container in which it is known to pass, or 0 where that was not
 *     measured
 */
record SparkScenario(
    String name, String job, String interference, String settings, String expected, int neededMb) {
  private static final String OPTIONS = "spark.executor.extraJavaOptions=";

  /** Scaled down from 120 s, 60 s and 10 s, so that a timeout takes seconds. */
  private static final String IMPATIENT =
      "spark.network.timeout=12s;spark.network.timeoutInterval=1s;spark.executor.heartbeatInterval=2s";

  private static final String DYNAMIC =
      "spark.executor.instances=2;spark.dynamicAllocation.enabled=true;spark.dynamicAllocation.shuffleTracking.enabled=true;"
          + "spark.dynamicAllocation.minExecutors=1;spark.dynamicAllocation.maxExecutors=2;spark.dynamicAllocation.executorIdleTimeout=5s";

  static final List<SparkScenario> ALL =
      List.of(
          new SparkScenario("heap-oom", "java heap 700", "", "", "JVM_HEAP_OOM", 1280),
          new SparkScenario(
              "gc-overhead",
              "java small-objects 12",
              "",
              OPTIONS + "-XX:+UseParallelGC -XX:GCTimeLimit=80 -XX:GCHeapFreeLimit=10",
              "JVM_GC_OVERHEAD",
              1152),
          new SparkScenario(
              "direct-oom",
              "java direct 320",
              "",
              OPTIONS + "-XX:MaxDirectMemorySize=256m",
              "JVM_DIRECT_MEMORY_OOM",
              896),
          new SparkScenario("offheap-pmem", "java native 1000", "", "", "YARN_PMEM_LIMIT", 1280),
          new SparkScenario("python-pmem", "python grow 1000", "", "", "YARN_PMEM_LIMIT", 1408),
          new SparkScenario("driver-collect", "java collect 4000", "", "", "JVM_HEAP_OOM", 2432),
          new SparkScenario(
              "gc-spiral",
              "java spiral 180",
              "",
              "spark.executor.memory=1536m;"
                  + OPTIONS
                  + "-XX:+UseSerialGC -DheadroomMb=4;"
                  + IMPATIENT,
              "GC_DEATH_SPIRAL",
              0),
          new SparkScenario("frozen", "java sleep 120", "STOP", IMPATIENT, "HEARTBEAT_TIMEOUT", 0),
          new SparkScenario(
              "skew", "java skew 600", "", "spark.executor.instances=2", "JVM_HEAP_OOM", 0),
          new SparkScenario(
              "metaspace-oom",
              "java classes 5",
              "",
              OPTIONS + "-XX:MaxMetaspaceSize=96m",
              "JVM_METASPACE_OOM",
              0),
          new SparkScenario(
              "bad-option",
              "java sum",
              "",
              OPTIONS + "-XX:MaxDirectMemorySize=64m;spark.yarn.max.executor.failures=1",
              "APPLICATION_ERROR",
              0),
          new SparkScenario("user-exception", "java throw", "", "", "APPLICATION_ERROR", 0),
          new SparkScenario("python-exception", "python throw", "", "", "APPLICATION_ERROR", 0),
          new SparkScenario("python-crash", "python crash", "", "", "APPLICATION_ERROR", 0),
          new SparkScenario(
              "python-memoryerror",
              "python grow 1000",
              "",
              "spark.executor.pyspark.memory=512m",
              "PYTHON_MEMORY_ERROR",
              0),
          new SparkScenario("driver-pmem", "java driver-native 1000", "", "", "YARN_PMEM_LIMIT", 0),
          new SparkScenario(
              "python-driver-pmem", "python driver-grow 1000", "", "", "YARN_PMEM_LIMIT", 0),
          new SparkScenario("broadcast", "java broadcast 2000", "", "", "BROADCAST_TOO_LARGE", 0),
          new SparkScenario(
              "max-result-size",
              "java big-result 40",
              "",
              "spark.driver.maxResultSize=8m",
              "RESULT_SIZE_LIMIT",
              0),
          new SparkScenario("kill-9", "java sleep 120", "KILL", "", "UNEXPLAINED_SIGKILL", 0),
          new SparkScenario("kill-term", "java sleep 120", "TERM", "", "UNEXPLAINED_SIGTERM", 0),
          new SparkScenario("app-kill", "java sleep 120", "app", "", "no failure", 0),
          new SparkScenario("scale-down", "java scale-down 15", "", DYNAMIC, "no failure", 0),
          new SparkScenario("success", "java sum", "", "", "no failure", 0));
}
