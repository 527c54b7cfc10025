# What Spark says, and what its exit statuses mean.

# The driver on its executors.
- id: spark-physical-limit
  pattern: 'for exceeding (?:physical memory limit|memory limits\. \d[\d.,]* ?\w+ of \d[\d.,]* ?\w+ physical)'
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  killer: NODEMANAGER
  summary: &physical The NodeManager killed this {noun} for passing its physical memory limit.
  retry: ADVISED
  example: Container killed by YARN for exceeding memory limits. 8.2 GB of 8 GB physical memory used.
- id: spark-virtual-limit
  pattern: 'for exceeding (?:virtual memory limit|memory limits\. \d[\d.,]* ?\w+ of \d[\d.,]* ?\w+ virtual)'
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_VMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed this {noun} for passing its virtual memory limit.
  retry: NEVER
  example: Container killed by YARN for exceeding memory limits. 7.2 GB of 4.2 GB virtual memory used.
- id: spark-unnamed-limit
  pattern: killed by YARN for exceeding memory limits
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  confidence: LIKELY
  killer: NODEMANAGER
  summary: *physical
  retry: ADVISED
  example: Container killed by YARN for exceeding memory limits.
- id: spark-executor-decommissioned
  pattern: 'Executor decommission|node is decommission'
  said-by: MASTER
  rank: TAKEN
  cause: NODE_LOST
  summary: This {noun}'s node was decommissioned.
  setting: spark.storage.decommission.enabled
  advice: With this and spark.decommission.enabled, Spark moves an executor's data away before its node goes.
  retry: SAME
  example: 'Executor decommission: worker decommissioned'
- id: spark-heartbeat-timeout
  pattern: 'Executor heartbeat timed out|with no recent heartbeats'
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: APPLICATION
  summary: This {noun} stopped answering, and its driver gave up on it. The evidence doesn't show why it went silent.
  retry: SAME
  example: Executor heartbeat timed out after 350149 ms
- id: spark-executor-idle
  pattern: 'due to idle timeout|because it has been idle'
  said-by: MASTER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: The driver released this executor because it was idle.
  retry: SAME
  example: removed due to idle timeout.
- id: spark-executor-released
  pattern: 'killed by driver|from explicit termination request|exited after Application shutdown'
  said-by: MASTER
  unless: [spark-executor-idle]
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: The driver released this executor.
  retry: SAME
  example: exited from explicit termination request.
- id: spark-kill-requested
  pattern: 'to kill executor\(s\)'
  said-by: MASTER
  unless: [spark-executor-idle]
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: The driver released this executor.
  retry: SAME
  example: Driver requested to kill executor(s)
- id: spark-executor-exited
  # Spark says this of an executor that exited 0, whatever its words suggest.
  pattern: exited because of a YARN event
  said-by: MASTER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  confidence: LIKELY
  summary: This executor exited with status 0, and its driver did not count that as a failure.
  retry: SAME
  example: exited because of a YARN event (e.g., preemption) and not because of an error in the running job.
- id: spark-executor-lost
  pattern: 'ExecutorLostFailure|Container marked as failed|Container from a bad node'
  said-by: MASTER
  framework: SPARK
  means: ENDED
  shows-end: ALWAYS
  example: ExecutorLostFailure
- id: spark-executor-removed
  pattern: 'Lost executor|Requesting driver to remove executor'
  said-by: MASTER
  means: ENDED
  example: Lost executor
- id: spark-executor-host
  pattern: '(?: on host:?|Lost executor \d{1,9} on) (?P<node>[\w.-]*\w)'
  said-by: MASTER
  example: ' and on host: worker-01.'

# Spark's own limits and memory pools.
- id: spark-broadcast-no-memory
  pattern: Not enough memory to build and broadcast
  framework: SPARK
  shows-end: ALWAYS
  rank: LIMIT
  cause: BROADCAST_TOO_LARGE
  killer: SELF
  summary: Spark could not build a broadcast table, because it is too large for the driver's heap.
  retry: ADVISED
  example: 'java.lang.OutOfMemoryError: Not enough memory to build and broadcast the table to all worker nodes.'
- id: spark-broadcast-too-large
  pattern: 'Size of broadcasted table far exceeds|Cannot broadcast the table'
  framework: SPARK
  shows-end: ALWAYS
  rank: LIMIT
  cause: BROADCAST_TOO_LARGE
  killer: SELF
  summary: Spark could not send a broadcast table, because it is too large.
  retry: ADVISED
  example: 'Cannot broadcast the table that is larger than 8GB: 10 GB'
- id: spark-result-size
  pattern: 'is bigger than (?:spark\.driver\.)?maxResultSize(?: \(([\d.,]+ ?\w+)\))?'
  unless: [spark-broadcast-too-large]
  framework: SPARK
  shows-end: ALWAYS
  rank: LIMIT
  cause: RESULT_SIZE_LIMIT
  killer: SELF
  summary: The tasks' results passed spark.driver.maxResultSize, so Spark aborted the job.
  retry: ADVISED
  example: Total size of serialized results of 2 tasks (9.0 MiB) is bigger than spark.driver.maxResultSize (8.0 MiB)
- id: spark-execution-memory
  pattern: 'Unable to acquire \d+ bytes of memory|SparkOutOfMemoryError: (?:error while calling spill|No enough memory|Not enough memory to grow)|Can''t acquire \d+ bytes memory to build hash relation'
  unless: [disk-full]
  framework: SPARK
  rank: RESOURCE
  cause: JVM_HEAP_OOM
  confidence: LIKELY
  killer: SELF
  summary: A task could not get execution memory within its executor's heap, and failed.
  retry: ADVISED
  example: 'SparkOutOfMemoryError: Unable to acquire 65536 bytes of memory, got 0'
- id: spark-off-heap-pool
  pattern: >-
    Not enough spark off-heap execution memory|Error during calling Java code from native code: \S*OutOfMemoryException|Resources
    exhausted: (?:Additional allocation failed|Failed to allocate additional)|CometOutOfMemoryError
  framework: SPARK
  rank: RESOURCE
  cause: JVM_DIRECT_MEMORY_OOM
  killer: SELF
  summary: A native engine's task could not get memory from its executor's off-heap pool, and failed.
  setting: spark.memory.offHeap.size
  advice: Double it, or halve spark.executor.cores, since an executor's tasks share the pool. The heap was not the limit.
  retry: NEVER
  example:
    - 'OutOfMemoryException: Not enough spark off-heap execution memory. Acquired: 8.0 MiB, granted: 0.0 B.'
    - 'CometNativeException: Resources exhausted: Additional allocation failed with top memory consumers'
- id: spark-gpu-memory
  pattern: 'Gpu(?:SplitAnd)?(?:Retry)?OOM|std::bad_alloc: out_of_memory|Could not allocate native memory: std::bad_alloc|CUDA out of memory'
  rank: LIMIT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} failed because its GPU ran out of memory.
  advice: >-
    More container memory will not help. Use smaller batches. With RAPIDS, lower spark.rapids.sql.concurrentGpuTasks and
    spark.rapids.sql.batchSizeBytes.
  retry: NEVER
  example: 'java.lang.OutOfMemoryError: Could not allocate native memory: std::bad_alloc: out_of_memory: RMM failure'
- id: spark-netty-memory
  pattern: 'failed after \d+ retries due to Netty OOM'
  framework: SPARK
  rank: RESOURCE
  cause: JVM_DIRECT_MEMORY_OOM
  confidence: LIKELY
  summary: A shuffle fetch failed because the executor that fetched ran out of direct memory.
  retry: ADVISED
  example: Block shuffle_0_1_2 fetch failed after 10 retries due to Netty OOM

# Settings that Spark refuses, and limits that a setting raises.
- id: spark-memory-too-small
  pattern: '(?:System|Executor) memory \d+ must be at least \d+'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark refused to start this {noun} with so small a heap.
  advice: Set spark.driver.memory and spark.executor.memory to 512m or more. A number with no unit may be read as bytes.
  retry: NEVER
  example: 'IllegalArgumentException: System memory 259522560 must be at least 471859200.'
- id: spark-above-maximum
  pattern: 'is above the max threshold \((\d+) MB\) of this cluster'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job asked for larger containers than this cluster's maximum of $1 MB.
  advice: Keep memory and overhead together within $1 MB, or ask the admin to raise yarn.scheduler.maximum-allocation-mb.
  retry: NEVER
  example: Required executor memory (16384+1638 MB) is above the max threshold (8192 MB) of this cluster!
- id: spark-direct-limit-too-small
  pattern: 'Netty direct memory should at least be bigger than'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark refused to start this {noun} with so low a limit on direct memory.
  advice: Raise -XX:MaxDirectMemorySize above spark.network.maxRemoteBlockSizeFetchToMem, which is 200m by default.
  retry: NEVER
  example: "SparkException: Netty direct memory should at least be bigger than 'spark.network.maxRemoteBlockSizeFetchToMem'"
- id: spark-kryo-buffer
  pattern: 'Kryo serialization failed: Buffer overflow'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task failed because an object did not fit Kryo's buffer.
  setting: spark.kryoserializer.buffer.max
  advice: Raise it, to 2047m at most.
  retry: NEVER
  example: 'SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9'
- id: spark-message-too-large
  pattern: 'exceeds (?:max allowed: )?spark\.rpc\.message\.maxSize'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job failed because a task was too large to send to its executor.
  setting: spark.rpc.message.maxSize
  advice: Raise it (in MiB, to 2047 at most), or better, broadcast the data that the task's closure holds.
  retry: NEVER
  example: 'Serialized task 0:0 was 282866 bytes, which exceeds max allowed: spark.rpc.message.maxSize (134217 bytes).'
- id: spark-broadcast-timeout
  pattern: 'Could not execute broadcast in (\d+) secs'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job failed because a broadcast table took more than $1 s to build.
  setting: spark.sql.broadcastTimeout
  advice: Raise it, or set spark.sql.autoBroadcastJoinThreshold=-1 so that Spark joins by shuffling.
  retry: SAME
  example: 'SparkException: Could not execute broadcast in 300 secs.'
- id: spark-no-context
  pattern: "SparkContext did not initialize after waiting|User did not initialize spark context|Timed out waiting for SparkContext"
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} gave up because the job's code started no SparkContext on YARN.
  advice: &no-context >-
    Remove any master("local") from the code, and create the SparkSession first. If the set-up before it is slow, raise
    spark.yarn.am.waitTime.
  retry: NEVER
  example: 'java.lang.IllegalStateException: User did not initialize spark context!'
- id: spark-driver-unreachable
  pattern: 'Failed to connect to driver|Cannot register with driver'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} failed because it could not reach the driver.
  setting: spark.driver.host
  advice: Set this to an address that every node can reach, and open spark.driver.port, or use --deploy-mode cluster.
  retry: NEVER
  example: 'org.apache.spark.SparkException: Failed to connect to driver!'
- id: spark-python-worker-gone
  pattern: Python worker exited unexpectedly
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: >-
    A task's Python worker ended without a word, and that failed the job. This log doesn't show whether it crashed or was
    killed.
  setting: spark.python.worker.faulthandler.enabled
  advice: With this set to true, a crash leaves a traceback. If it leaves none, look for an OOM kill on the executor's node.
  retry: SAME
  example: 'org.apache.spark.SparkException: Python worker exited unexpectedly (crashed)'

# A driver or an executor on its own end.
- id: spark-heartbeats-unsent
  pattern: Exit as unable to send heartbeats
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: SELF
  summary: &unsent This executor could not get its heartbeats to the driver, and ended itself.
  setting: spark.executor.heartbeat.maxFailures
  advice: &busy-driver This is how many may fail. First see whether the driver was in long GC pauses, or had already ended.
  retry: SAME
  example: Exit as unable to send heartbeats to driver more than 60 times
- id: spark-too-many-executor-failures
  pattern: Max number of executor failures
  framework: SPARK
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: &too-many This {noun} gave up because too many of its executors failed.
  retry: SAME
  example: Max number of executor failures (3) reached
- id: spark-job-lost-executors
  pattern: >-
    Job aborted(?s:.*?)(?:ExecutorLostFailure|FetchFailed|lang\.OutOfMemoryError)|has failed the maximum allowable number of times
  unless: [spark-execution-memory]
  framework: SPARK
  role: DRIVER
  means: CATCHABLE
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: &lost-executors This {noun} aborted its job because its executors kept dying.
  retry: SAME
  example: 'Job aborted due to stage failure: ShuffleMapStage 1 has failed the maximum allowable number of times: 4.'
- id: spark-driver-stacktrace
  # The tail that YARN quotes may begin after the sentence that says so.
  pattern: Driver stacktrace
  framework: SPARK
  role: DRIVER
  means: CATCHABLE
  shows-end: NEVER
  rank: WORKERS
  cause: WORKERS_FAILED
  confidence: LIKELY
  killer: SELF
  summary: *lost-executors
  retry: SAME
  example: ".\nDriver stacktrace:"
- id: spark-user-class-threw
  pattern: User class threw exception
  framework: SPARK
  role: DRIVER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's own code threw an exception in this {noun}.{error}
  advice: &stack-trace 'The stack trace shows where it was thrown: {logs}'
  retry: NEVER
  example: 'User class threw exception: java.lang.IllegalStateException: no partition'
- id: spark-user-program-exited
  pattern: User application exited with
  framework: SPARK
  role: DRIVER
  means: CHILD_FAILED
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's Python or R program failed in this {noun}.{error}
  advice: 'Its traceback is in the driver''s stdout, not its stderr: {logs}'
  retry: NEVER
  example: User application exited with status 1
- id: spark-job-aborted
  pattern: Job aborted
  framework: SPARK
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task kept failing, so this {noun} aborted the job.{error}
  advice: *stack-trace
  retry: NEVER
  example: 'SparkException: Job aborted due to stage failure: java.lang.ArithmeticException: / by zero'
- id: spark-uncaught
  pattern: 'Uncaught exception(?::| in thread Thread\[)'
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An exception that nothing caught ended this {noun}.{error}
  advice: *stack-trace
  retry: NEVER
  example: "Uncaught exception in thread Thread[worker,5,main]\njava.lang.IllegalStateException: no partition"
- id: spark-executor-self-exit
  pattern: Executor self-exiting
  framework: SPARK
  role: EXECUTOR
  unless: [spark-driver-gone]
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} ended itself.{error}
  advice: *stack-trace
  retry: NEVER
  example: 'Executor self-exiting due to : Unable to create executor due to java.io.IOException: refused'
- id: spark-driver-gone
  pattern: 'Driver \S+ disassociated! Shutting down'
  framework: SPARK
  role: EXECUTOR
  means: AFTERMATH
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} ended itself because it lost its connection to the driver.
  advice: Look at how the driver ended. That is usually the real cause.
  retry: SAME
  example: 'Executor self-exiting due to : Driver master:4040 disassociated! Shutting down.'
- id: spark-final-status-failed
  pattern: 'Final app status: FAILED(?:, exitCode: (?P<status>\d{1,3}))?'
  framework: SPARK
  role: DRIVER
  means: CHILD_FAILED
  shows-end: ALWAYS
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} reported that its application failed.{error}
  advice: 'The error is above this line in its stderr, or for Python in its stdout: {logs}'
  retry: NEVER
  example: 'Final app status: FAILED, exitCode: 1'
- id: spark-final-status-succeeded
  pattern: 'Final app status: SUCCEEDED'
  framework: SPARK
  role: DRIVER
  means: SUCCEEDED
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  summary: This {noun} finished its work.
  retry: SAME
  example: 'Final app status: SUCCEEDED, exitCode: 0'
- id: spark-shutdown-commanded
  pattern: Driver commanded a shutdown
  statuses: [0, 143]
  framework: SPARK
  role: EXECUTOR
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  confidence: LIKELY
  killer: APPLICATION
  summary: The driver told this executor to shut down.
  retry: SAME
  example: Driver commanded a shutdown
- id: spark-task-error
  pattern: 'Exception in task \d'
  framework: SPARK
  means: TASK_ERROR
  example: "Exception in task 0.0 in stage 1.0 (TID 3)\njava.lang.ArithmeticException: / by zero"
- id: spark-fetch-failed
  pattern: FetchFailed
  framework: SPARK
  means: RELAYING
  shows-end: NEVER
  rank: STATUS
  cause: UNKNOWN
  confidence: UNSURE
  summary: 'A fetch failed. That is a symptom: look for the death of the executor or node that held the data.'
  advice: 'Give Coroner the whole application''s logs: yarn logs -applicationId {application} | coroner explain'
  retry: SAME
  example: 'org.apache.spark.shuffle.FetchFailedException: Failed to connect to worker-02:7337'

# Exit statuses.
- id: spark-status-too-many-failures
  statuses: [11]
  framework: SPARK
  role: DRIVER
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: *too-many
  retry: SAME
  example: 'Exit status: 11'
- id: spark-status-out-of-memory
  statuses: [52]
  framework: SPARK
  rank: CRASH
  cause: JVM_HEAP_OOM
  confidence: UNSURE
  killer: SELF
  summary: >-
    This {noun} ended in an OutOfMemoryError, which is what Spark's 52 means. The evidence doesn't say of which kind; the
    heap is the usual one.
  retry: ADVISED
  example: 'Exit status: 52'
- id: spark-status-no-local-folder
  statuses: [53, 55]
  framework: SPARK
  rank: RESOURCE
  cause: DISK_FAILURE
  confidence: LIKELY
  summary: This {noun} could not create a local folder, which is what Spark's {status} means.
  audience: ADMIN
  advice: On its node, check the space and permissions of the folders of yarn.nodemanager.local-dirs.
  retry: SAME
  example: 'Exit status: 53'
- id: spark-status-heartbeats-unsent
  statuses: [56]
  framework: SPARK
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: SELF
  summary: *unsent
  setting: spark.executor.heartbeat.maxFailures
  advice: *busy-driver
  retry: SAME
  example: 'Exit status: 56'
- id: spark-status-uncaught
  statuses: [10, 50, 51]
  framework: SPARK
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: An exception that nothing caught ended this {noun}, which is what Spark's {status} means.{error}
  advice: 'Search its stderr for "Uncaught exception": {logs}'
  retry: NEVER
  example: 'Exit status: 50'
- id: spark-status-reporter-failed
  statuses: [12]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} could not go on reporting to the ResourceManager, which is what Spark's 12 means.{error}
  advice: 'Search its stderr for "Reporter thread", and check whether the ResourceManager was restarted: {logs}'
  retry: SAME
  example: 'Exit status: 12'
- id: spark-status-no-context
  statuses: [13]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The job's code ended, or took too long, before it had a SparkContext, which is what Spark's 13 means.{error}
  advice: 'Look for an error in the driver''s stdout, and remove any master("local") from the code: {logs}'
  retry: NEVER
  example: 'Exit status: 13'
- id: spark-status-user-class-threw
  statuses: [15]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The job's own code threw an exception, which is what Spark's 15 means.{error}
  advice: 'Search the driver''s stderr for "User class threw exception": {logs}'
  retry: NEVER
  example: 'Exit status: 15'
- id: spark-status-ended-early
  statuses: [16]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: UNSURE
  summary: >-
    This {noun}'s JVM shut down before the job's code returned, which is what Spark's 16 means. The code called
    System.exit, or the JVM got a signal.
  advice: Let the main method return, and throw an exception to fail, in place of System.exit.
  retry: NEVER
  example: 'Exit status: 16'
- id: spark-status-driver-lost
  statuses: [17]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} lost its connection to the driver, which runs outside YARN. That is what Spark's 17 means.
  advice: Look at the output of spark-submit, on the machine where the driver ran.
  retry: SAME
  example: 'Exit status: 17'
- id: spark-status-block-store
  statuses: [54]
  framework: SPARK
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} could not start its external block store, which is what Spark's 54 means.{error}
  advice: Check the spark.externalBlockStore settings, and that the store can be reached from the node.
  retry: NEVER
  example: 'Exit status: 54'

# Who is writing.
- id: spark-executor-command
  pattern: 'CoarseGrainedExecutorBackend\b(?:.*? --executor-id (?P<executor>\d{1,9})\b)?'
  said-by: COMMAND
  framework: SPARK
  role: EXECUTOR
  example: java org.apache.spark.executor.YarnCoarseGrainedExecutorBackend --executor-id 1
- id: spark-driver-command
  pattern: 'spark\.deploy\.yarn\.ApplicationMaster\b'
  said-by: COMMAND
  framework: SPARK
  role: DRIVER
  example: java org.apache.spark.deploy.yarn.ApplicationMaster
- id: spark-master-command
  pattern: 'spark\.deploy\.yarn\.ExecutorLauncher\b'
  said-by: COMMAND
  framework: SPARK
  role: APPLICATION_MASTER
  example: java org.apache.spark.deploy.yarn.ExecutorLauncher
- id: spark-executor-logger
  pattern: 'CoarseGrainedExecutorBackend\b'
  said-by: LOGGER
  framework: SPARK
  role: EXECUTOR
  example: '26/05/02 12:00:00 INFO CoarseGrainedExecutorBackend: Connecting to driver'
- id: spark-driver-logger
  pattern: >-
    YarnAllocator|TaskSetManager|DAGScheduler|YarnScheduler|ClusterScheduler|SchedulerBackend|HeartbeatReceiver|BlockManagerMasterEndpoint|ExecutorAllocationManager|yarn\.ApplicationMaster\b|yarn\.Client\b|(?:INFO|WARN|ERROR)
    (?:ApplicationMaster|Client):
  said-by: LOGGER
  framework: SPARK
  means: WATCHER
  example: '26/05/02 12:00:00 INFO YarnAllocator: Will request 2 executor containers'
- id: spark-executor-started
  pattern: 'Starting executor ID (?P<executor>\d{1,9})\b'
  framework: SPARK
  role: EXECUTOR
  example: Starting executor ID 3 on host worker-01
- id: spark-frame
  pattern: 'at org\.apache\.spark\.|org\.apache\.spark\.SparkException'
  framework: SPARK
  example: at org.apache.spark.rdd.RDD.iterator(RDD.scala:328)

# What the advice asks about.
- id: spark-old-overhead-name
  pattern: 'boosting spark\.yarn\.(?:executor|driver)\.memoryOverhead'
  example: Consider boosting spark.yarn.executor.memoryOverhead.
- id: spark-in-shuffle-fetch
  pattern: 'storage\.ShuffleBlockFetcherIterator\.|network\.client\.Transport\w+\.'
  example: at org.apache.spark.storage.ShuffleBlockFetcherIterator.next(ShuffleBlockFetcherIterator.scala:1)
- id: spark-collecting
  pattern: 'task-result-getter-\d+["\],]|TaskResultGetter|\.collect\(|executeCollect'
  example: at org.apache.spark.rdd.RDD.collect(RDD.scala:1)
- id: spark-caching
  pattern: 'Not enough space to cache rdd_|putIteratorAsValues'
  example: Not enough space to cache rdd_3_1 in memory!
- id: spark-since-2-3
  # Spark 2.4 still names the old setting when a container is killed, and adds this.
  pattern: 'because of YARN-4714|Running Spark version (?:2\.[34]|[3-9])'
  example: or disabling yarn.nodemanager.vmem-check-enabled because of YARN-4714.

# What coroner retry asks about.
- id: spark-submitted
  pattern: '(?:Submitted application|Submitting application|Application report for|Application Id:|SparkException: Application|Failed to contact YARN for application) (application_\d+_\d+)'
  shows-end: NEVER
  example: Submitted application application_1700000000000_0001
- id: spark-cluster-maximum
  pattern: 'maximum memory capability of the cluster \((\d+) MB per container'
  example: maximum memory capability of the cluster (8192 MB per container)
- id: spark-application-killed
  pattern: '(Application application_\d+_\d+ (?:is|was) killed|final status: KILLED|\(state: KILLED\)|exited unexpectedly with state KILLED|already exited with state KILLED|Application killed by user)'
  shows-end: NEVER
  example: 'final status: KILLED'

- id: spark-application-failed
  pattern: 'final status: FAILED|Application report for application_\d+_\d+ \(state: FAILED\)'
  shows-end: NEVER
  example: 'final status: FAILED'

- id: spark-resourcemanager-lost
  pattern: Failed to contact YARN for application
  shows-end: NEVER
  example: Failed to contact YARN for application application_1700000000000_0001.

- id: spark-cluster-client
  pattern: 'YarnClusterApplication\.start|Application application_\d+_\d+ finished with (?:failed )?status'
  shows-end: NEVER
  example: 'SparkException: Application application_1700000000000_0001 finished with failed status'

- id: spark-context-gone
  pattern: >-
    SparkContext (?:was shut down|has been shutdown)|on a stopped SparkContext|application has already ended|Py4JNetworkError|Py4JError:
    An error occurred|in connect_to_java_server
  shows-end: NEVER
  example: 'SparkException: Job 0 cancelled because SparkContext was shut down'
