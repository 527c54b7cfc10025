# What Spark says, and what its exit statuses mean.

# The driver on its executors.
- id: spark-physical-limit
  pattern: 'for exceeding physical memory limit|for exceeding memory limits\. \d[\d.,]* ?\w+ of \d[\d.,]* ?\w+ physical'
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  killer: NODEMANAGER
  summary: &physical The NodeManager killed {who} for passing its physical memory limit.
  retry: ADVISED
  example: Container killed by YARN for exceeding memory limits. 8.2 GB of 8 GB physical memory used.
- id: spark-virtual-limit
  pattern: 'for exceeding virtual memory limit|for exceeding memory limits\. \d[\d.,]* ?\w+ of \d[\d.,]* ?\w+ virtual'
  said-by: MASTER
  framework: SPARK
  role: EXECUTOR
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_VMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed {who} for passing its virtual memory limit.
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
  summary: '{Who}''s node was decommissioned.'
  setting: spark.storage.decommission.enabled
  advice: >-
    With spark.decommission.enabled and spark.storage.decommission.enabled, Spark moves an executor's data away before
    its node goes.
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
  summary: '{Who} stopped sending heartbeats, and its driver gave up on it. The evidence doesn''t show why.'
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
  role: EXECUTOR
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
  role: DRIVER
  clue: BROADCAST_FILLED_HEAP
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
  role: DRIVER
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
  role: DRIVER
  clue: RESULT_LIMIT
  shows-end: ALWAYS
  rank: LIMIT
  cause: RESULT_SIZE_LIMIT
  killer: SELF
  summary: The tasks' results are larger than spark.driver.maxResultSize, so Spark aborted the job.
  retry: ADVISED
  example: Total size of serialized results of 2 tasks (9.0 MiB) is bigger than spark.driver.maxResultSize (8.0 MiB)
- id: spark-execution-memory
  pattern: >-
    Unable to acquire \d+ bytes of memory|SparkOutOfMemoryError: (?:\[\w+\] )?(?:[eE]rror while calling spill|No enough
    memory|Not enough memory to grow)|\[(?:AGGREGATE|POINTER_ARRAY|SPILL)_OUT_OF_MEMORY\]|Can't acquire \d+ bytes memory
    to build hash relation|is not enough memory to build (?:the )?hash map
  unless: [disk-full]
  framework: SPARK
  clue: EXECUTION_MEMORY
  rank: RESOURCE
  cause: JVM_HEAP_OOM
  confidence: LIKELY
  killer: SELF
  summary: A task could not get enough execution memory in its executor's heap.{error}
  retry: ADVISED
  example:
    - 'SparkOutOfMemoryError: Unable to acquire 65536 bytes of memory, got 0'
    - 'SparkOutOfMemoryError: [AGGREGATE_OUT_OF_MEMORY] No enough memory for aggregation'
    - 'SparkOutOfMemoryError: There is not enough memory to build the hash map'
- id: spark-off-heap-pool
  pattern: >-
    Not enough spark off-heap execution memory|Error during calling Java code from native code: \S*OutOfMemoryException|Resources
    exhausted: (?:Additional allocation failed|Failed to allocate additional)|CometOutOfMemoryError
  framework: SPARK
  rank: RESOURCE
  cause: JVM_DIRECT_MEMORY_OOM
  killer: SELF
  summary: A native engine's task could not get memory from its executor's off-heap pool.{error}
  setting: spark.memory.offHeap.size
  advice: >-
    Double spark.memory.offHeap.size, or halve spark.executor.cores, since an executor's tasks share the pool. A larger
    heap won't help.
  retry: NEVER
  example:
    - 'OutOfMemoryException: Not enough spark off-heap execution memory. Acquired: 8.0 MiB, granted: 0.0 B.'
    - 'CometNativeException: Resources exhausted: Additional allocation failed with top memory consumers'
- id: spark-gpu-memory
  pattern: 'Gpu(?:SplitAnd)?(?:Retry)?OOM|std::bad_alloc: out_of_memory|Could not allocate native memory: std::bad_alloc|CUDA out of memory'
  rank: LIMIT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed because its GPU ran out of memory.'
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
  summary: Spark refused to start {who}, because its heap is too small.
  advice: Set spark.driver.memory and spark.executor.memory to 512m or more. A number with no unit may be read as bytes.
  retry: NEVER
  example: 'IllegalArgumentException: System memory 259522560 must be at least 471859200.'
- id: spark-above-maximum
  pattern: 'is above the max threshold \((\d+) MB\) of this cluster'
  clue: CLUSTER_MAXIMUM
  framework: SPARK
  role: DRIVER
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job asked for larger containers than this cluster's maximum of $1 MB.{error}
  advice: >-
    Keep spark.executor.memory or spark.driver.memory, with its overhead, within $1 MB. Or ask the admin to raise
    yarn.scheduler.maximum-allocation-mb and yarn.nodemanager.resource.memory-mb.
  retry: NEVER
  example: Required executor memory (16384+1638 MB) is above the max threshold (8192 MB) of this cluster!
- id: spark-direct-limit-too-small
  pattern: 'Netty direct memory should at least be bigger than'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark refused to start {who}, because its limit on direct memory is too low.
  advice: Raise -XX:MaxDirectMemorySize above spark.network.maxRemoteBlockSizeFetchToMem, which is 200m by default.
  retry: NEVER
  example: "SparkException: Netty direct memory should at least be bigger than 'spark.network.maxRemoteBlockSizeFetchToMem'"
- id: spark-kryo-buffer
  pattern: 'Kryo serialization failed: Buffer overflow|KryoException: Buffer overflow'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task failed because an object did not fit Kryo's buffer.{error}
  setting: spark.kryoserializer.buffer.max
  advice: Raise spark.kryoserializer.buffer.max, which is 64m by default, to at most 2047m.
  retry: NEVER
  example: 'SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9'
- id: spark-message-too-large
  pattern: 'exceeds (?:max allowed: )?spark\.(?:rpc\.message\.maxSize|akka\.frameSize)'
  framework: SPARK
  role: DRIVER
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A message between the driver and an executor was too large.{error}
  setting: spark.rpc.message.maxSize
  advice: >-
    Raise spark.rpc.message.maxSize (in MiB, to at most 2047). Better, broadcast the data that the task's function
    holds, or give parallelize() more partitions.
  retry: NEVER
  example: 'Serialized task 0:0 was 282866 bytes, which exceeds max allowed: spark.rpc.message.maxSize (134217 bytes).'
- id: spark-broadcast-timeout
  pattern: 'Could not execute broadcast in (\d+) secs'
  framework: SPARK
  role: DRIVER
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job failed because a broadcast table took more than $1 s to build.{error}
  setting: spark.sql.broadcastTimeout
  advice: >-
    Raise spark.sql.broadcastTimeout, or set spark.sql.autoBroadcastJoinThreshold=-1 so that Spark joins by shuffling.
  retry: SAME
  example: 'SparkException: Could not execute broadcast in 300 secs.'
- id: spark-no-context
  pattern: "SparkContext did not initialize after waiting|User did not initialize spark context|Timed out waiting for SparkContext"
  unless: [spark-user-class-threw, spark-user-program-exited]
  framework: SPARK
  role: DRIVER
  clue: SPARK_CLUSTER_MODE
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's code did not initialize a SparkContext on YARN, so {who} gave up.
  advice: &no-context >-
    Remove any .master("local") or setMaster from the code, so that --master decides, and create the SparkSession first.
    If the work before that is slow, raise spark.yarn.am.waitTime.
  retry: NEVER
  example: 'java.lang.IllegalStateException: User did not initialize spark context!'
- id: spark-driver-unreachable
  pattern: 'Failed to connect to driver|Cannot register with driver'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not reach the driver.{error}'
  setting: spark.driver.host
  advice: >-
    Set spark.driver.host to an address that every node can reach, and open spark.driver.port. Or use --deploy-mode
    cluster.
  retry: NEVER
  example: 'org.apache.spark.SparkException: Failed to connect to driver!'
- id: spark-python-worker-gone
  pattern: Python worker exited unexpectedly
  unless: [spark-shuffle-file-missing]
  framework: SPARK
  clue: PYTHON_WORKER_GONE
  rank: REASON
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: >-
    A task's Python worker exited unexpectedly, and that failed the job. This log doesn't show whether it crashed or was
    killed.
  setting: spark.python.worker.faulthandler.enabled
  advice: >-
    Set spark.python.worker.faulthandler.enabled=true, and a crash will leave a traceback. If it leaves none, look for
    an OOM kill on the executor's node. That would call for more spark.executor.memoryOverhead.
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
  summary: &unsent '{Who} could not send its heartbeats to the driver, and stopped itself.'
  setting: spark.executor.heartbeat.maxFailures
  advice: &busy-driver >-
    See whether the driver was in long garbage collections (which more spark.driver.memory helps), or had already ended.
    Only then raise spark.executor.heartbeat.maxFailures or spark.executor.heartbeatInterval.
  retry: SAME
  example: Exit as unable to send heartbeats to driver more than 60 times
- id: spark-too-many-executor-failures
  pattern: Max number of executor failures
  framework: SPARK
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: &too-many '{Who} gave up because too many of its executors failed.'
  retry: SAME
  example: Max number of executor failures (3) reached
- id: spark-job-lost-executors
  pattern: '(?:^|\S|[^:] |[^d]: )Job aborted(?s:.*?)(?:ExecutorLostFailure|lang\.OutOfMemoryError)'
  unless: [spark-execution-memory]
  framework: SPARK
  role: DRIVER
  means: CATCHABLE
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: &lost-executors '{Who} aborted its job because its executors kept dying.'
  retry: SAME
  example: 'Job aborted due to stage failure: ExecutorLostFailure'
- id: spark-job-fetches-failed
  pattern: '(?:^|\S|[^:] |[^d]: )Job aborted(?s:.*?)FetchFailed|has failed the maximum allowable number of times'
  unless: [spark-execution-memory, spark-shuffle-file-missing, spark-shuffle-block-too-large]
  framework: SPARK
  role: DRIVER
  means: CATCHABLE
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: '{Who} aborted its job because fetches of shuffle data kept failing, as they do when executors die.'
  advice: >-
    They are often killed for memory, which more spark.executor.memoryOverhead or spark.executor.memory fixes. If none
    died, raise spark.shuffle.io.maxRetries, spark.shuffle.io.retryWait and spark.network.timeout.{story}
  retry: SAME
  example: 'Job aborted due to stage failure: ShuffleMapStage 1 has failed the maximum allowable number of times: 4.'
- id: spark-driver-stacktrace
  # The tail that YARN quotes may begin after the sentence that says so.
  pattern: Driver stacktrace
  unless: [spark-shuffle-file-missing, spark-shuffle-block-too-large]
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
  clue: SPARK_CLUSTER_MODE
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's code threw an exception in {who}.{error}
  look-in: its stderr
  retry: NEVER
  example: 'User class threw exception: java.lang.IllegalStateException: no partition'
- id: spark-user-program-exited
  pattern: User application exited with
  framework: SPARK
  role: DRIVER
  means: CHILD_FAILED
  clue: SPARK_CLUSTER_MODE
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's Python or R program failed in {who}.{error}
  look-in: the driver's stdout, not its stderr
  retry: NEVER
  example: User application exited with status 1
- id: spark-job-aborted
  # Not after "Stage cancelled: ", which is how a living executor repeats it.
  pattern: '(?:^|\S|[^:] |[^d]: )Job aborted'
  framework: SPARK
  role: DRIVER
  clue: JOB_ABORTED
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} aborted the job, because a task failed.{error}'
  look-in: its stderr
  retry: NEVER
  example: 'SparkException: Job aborted due to stage failure: java.lang.ArithmeticException: / by zero'
- id: spark-uncaught
  pattern: 'Uncaught exception(?::| in thread Thread\[)'
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} ended with an uncaught exception.{error}'
  look-in: its stderr
  retry: NEVER
  example: "Uncaught exception in thread Thread[worker,5,main]\njava.lang.IllegalStateException: no partition"
- id: spark-executor-self-exit
  pattern: 'Executor self-exiting(?: due to ?: (?P<error>[^\n]+))?'
  framework: SPARK
  role: EXECUTOR
  unless: [spark-driver-gone]
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} stopped itself.{error}'
  look-in: its stderr
  retry: NEVER
  example: 'Executor self-exiting due to : Unable to create executor due to java.io.IOException: refused'
- id: spark-driver-gone
  pattern: 'Driver \S+ disassociated!'
  framework: SPARK
  role: EXECUTOR
  means: AFTERMATH
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} stopped because it lost its connection to the driver.'
  advice: The real cause is usually whatever ended the driver.{story}
  retry: SAME
  example: 'Executor self-exiting due to : Driver master:4040 disassociated! Shutting down.'
- id: spark-final-status-failed
  pattern: 'Final app status: FAILED(?:, exitCode: (?P<status>\d{1,3})(?:, \(reason: (?P<error>[^\n]+)\))?)?'
  framework: SPARK
  role: DRIVER
  means: CHILD_FAILED
  shows-end: ALWAYS
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} reported that its application failed.{error}'
  look-in: its stderr, or for Python its stdout
  retry: NEVER
  example: 'Final app status: FAILED, exitCode: 1'
- id: spark-shut-down-early
  pattern: Shutdown hook called before final status was reported
  framework: SPARK
  role: DRIVER
  shows-end: ALWAYS
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: UNSURE
  summary: '{Who} shut down before the job''s code returned. The code called System.exit, or the JVM got a signal.'
  advice: Don't call System.exit. Let the main method return, or throw an exception to fail.
  retry: NEVER
  example: 'diagnostics: Shutdown hook called before final status was reported.'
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
  pattern: 'Exception in task (\d{1,9}(?:\.\d{1,9} in stage \d{1,9})?)'
  framework: SPARK
  means: TASK_ERROR
  example: "Exception in task 0.0 in stage 1.0 (TID 3)\njava.lang.ArithmeticException: / by zero"
- id: spark-fetch-failed
  pattern: FetchFailed
  unless: [spark-shuffle-file-missing, spark-shuffle-block-too-large]
  framework: SPARK
  means: RELAYING
  clue: FETCH_FAILED
  shows-end: NEVER
  rank: STATUS
  cause: UNKNOWN
  confidence: UNSURE
  summary: >-
    A fetch of shuffle data failed. That usually means that the executor or node which held the data had died.{error}
  advice: >-
    That death is often a kill for memory, which more spark.executor.memoryOverhead or spark.executor.memory fixes. If
    nothing died, the node was too busy: raise spark.shuffle.io.maxRetries, spark.shuffle.io.retryWait and
    spark.network.timeout.{story}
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
    {Who} exited with 52, Spark's code for an OutOfMemoryError. The evidence doesn't say which kind, but it is usually
    the heap.
  retry: ADVISED
  example: 'Exit status: 52'
- id: spark-status-no-local-folder
  statuses: [53, 55]
  framework: SPARK
  rank: RESOURCE
  cause: DISK_FAILURE
  confidence: LIKELY
  summary: '{Who} exited with {status}, Spark''s code for a local folder that could not be created.'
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
  summary: '{Who} exited with {status}, Spark''s code for an uncaught exception.{error}'
  look-in: what follows "Uncaught exception" in its stderr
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
  summary: '{Who} exited with 12, Spark''s code for failed reports to the ResourceManager.{error}'
  advice: Check whether the ResourceManager was restarted.
  look-in: what follows "Reporter thread" in its stderr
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
  summary: '{Who} exited with 13, Spark''s code for a job that ended or timed out before it had a SparkContext.{error}'
  advice: >-
    If there is no other error, remove any .master("local") or setMaster from the code, or raise spark.yarn.am.waitTime.
  look-in: the driver's stdout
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
  summary: '{Who} exited with 15, Spark''s code for an exception in the job''s own code.{error}'
  look-in: what follows "User class threw exception" in its stderr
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
    {Who} exited with 16, Spark's code for a JVM that shut down before the job's code returned. The code called
    System.exit, or the JVM got a signal.
  advice: Don't call System.exit. Let the main method return, or throw an exception to fail.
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
  summary: '{Who} exited with 17, Spark''s code for a lost connection to a driver that runs outside YARN.'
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
  summary: '{Who} exited with 54, Spark''s code for an external block store that could not start.{error}'
  advice: Check the spark.externalBlockStore settings, and that the store can be reached from the node.
  retry: NEVER
  example: 'Exit status: 54'
- id: spark-status-task-not-killed
  statuses: [57]
  framework: SPARK
  role: EXECUTOR
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} exited with 57, Spark''s code for a cancelled task that would not stop.'
  advice: Make the code in that task respond to interrupts, or raise spark.task.reaper.killTimeout.
  retry: SAME
  example: 'Exit status: 57'
- id: spark-status-dropped-by-driver
  statuses: [58]
  framework: SPARK
  role: EXECUTOR
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  confidence: LIKELY
  killer: SELF
  summary: '{Who} exited with 58, Spark''s code for an executor that its driver had already given up on.'
  retry: SAME
  example: 'Exit status: 58'
- id: spark-status-driver-timeout
  statuses: [124]
  framework: SPARK
  role: DRIVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} exited with 124, Spark''s code for a driver that ran past its time limit.'
  setting: spark.driver.timeout
  advice: Raise spark.driver.timeout, or find out why the job took longer.
  retry: NEVER
  example: 'Exit status: 124'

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
  pattern: 'CoarseGrainedExecutorBackend\b|(?:INFO|WARN|ERROR) (?:executor\.)?Executor:|spark\.executor\.Executor\b'
  said-by: LOGGER
  framework: SPARK
  role: EXECUTOR
  example: '26/05/02 12:00:00 INFO CoarseGrainedExecutorBackend: Connecting to driver'
- id: spark-scheduler-logger
  pattern: >-
    TaskSetManager|DAGScheduler|YarnScheduler|ClusterScheduler|SchedulerBackend|HeartbeatReceiver|BlockManagerMasterEndpoint|ExecutorAllocationManager|\bSparkContext:
  said-by: LOGGER
  framework: SPARK
  role: DRIVER
  means: WATCHER
  example: '26/05/02 12:00:00 INFO DAGScheduler: Got job 0'
- id: spark-driver-logger
  pattern: 'YarnAllocator|yarn\.ApplicationMaster\b|yarn\.Client\b|(?:INFO|WARN|ERROR) (?:ApplicationMaster|Client):'
  said-by: LOGGER
  framework: SPARK
  means: WATCHER
  example: '26/05/02 12:00:00 INFO YarnAllocator: Will request 2 executor containers'
- id: spark-client-mode-logger
  pattern: YarnClientSchedulerBackend
  said-by: LOGGER
  framework: SPARK
  role: DRIVER
  clue: SPARK_CLIENT_MODE
  example: '26/05/02 12:00:00 INFO YarnClientSchedulerBackend: Stopped'
- id: spark-cluster-mode-logger
  pattern: YarnClusterScheduler
  said-by: LOGGER
  framework: SPARK
  role: DRIVER
  clue: SPARK_CLUSTER_MODE
  example: '26/05/02 12:00:00 INFO YarnClusterScheduler: Created YarnClusterScheduler'
- id: spark-other-logger
  pattern: >-
    TransportChannelHandler|TransportResponseHandler|SparkUncaughtExceptionHandler|ShuffleBlockFetcherIterator|TorrentBroadcast|org\.apache\.spark\.
  said-by: LOGGER
  framework: SPARK
  example: '26/05/02 12:00:00 INFO TorrentBroadcast: Reading broadcast variable 0'
- id: spark-executor-started
  pattern: 'Starting executor ID (?P<executor>\d{1,9})\b'
  framework: SPARK
  role: EXECUTOR
  example: Starting executor ID 3 on host worker-01
- id: spark-client-mode-master
  pattern: >-
    Waiting for Spark driver to be reachable|yarn\.ExecutorLauncher|ApplicationMaster\.runExecutorLauncher|Driver
    terminated (?:or disconnected!|with exit code)
  framework: SPARK
  role: APPLICATION_MASTER
  clue: SPARK_CLIENT_MODE
  example: Waiting for Spark driver to be reachable.
- id: spark-frame
  pattern: 'at org\.apache\.spark\.|org\.apache\.spark\.SparkException'
  framework: SPARK
  example: at org.apache.spark.rdd.RDD.iterator(RDD.scala:328)
- id: spark-driver-frame
  pattern: >-
    at
    org\.apache\.spark\.(?:scheduler\.(?:DAGScheduler|TaskSetManager|TaskSchedulerImpl|TaskResultGetter|AsyncEventQueue|cluster\.)|deploy\.(?:SparkSubmit|yarn\.Client)|SparkContext\.|sql\.(?:classic\.)?(?:Dataset|SparkSession|DataFrame(?:Reader|Writer))\.|sql\.execution\.exchange\.BroadcastExchangeExec)|py4j\.protocol\.Py4JJavaError|py4j/java_gateway\.py|in
    thread
    "(?:dag-scheduler-event-loop|task-result-getter|broadcast-exchange|SparkListenerBus|spark-listener-group)|pyspark/sql/(?:classic/)?(?:dataframe|session|readwriter)\.py
  framework: SPARK
  role: DRIVER
  example: at org.apache.spark.SparkContext.runJob(SparkContext.scala:2393)
- id: spark-executor-frame
  pattern: >-
    at org\.apache\.spark\.executor\.(?:(?:Yarn)?CoarseGrainedExecutorBackend|Executor\$TaskRunner)|Executor task launch
    worker
  framework: SPARK
  role: EXECUTOR
  example: at org.apache.spark.executor.CoarseGrainedExecutorBackend.main(CoarseGrainedExecutorBackend.scala:1)
- id: spark-master-class
  pattern: >-
    class org\.apache\.spark\.deploy\.yarn\.ApplicationMaster|at org\.apache\.spark\.deploy\.yarn\.ApplicationMaster
  framework: SPARK
  role: APPLICATION_MASTER
  example: at org.apache.spark.deploy.yarn.ApplicationMaster.main(ApplicationMaster.scala:1)

# What the advice asks about.
- id: spark-old-overhead-name
  pattern: 'boosting spark\.yarn\.(?:executor|driver)\.memoryOverhead'
  clue: SPARK_OLD_OVERHEAD_NAME
  example: Consider boosting spark.yarn.executor.memoryOverhead.
- id: spark-in-shuffle-fetch
  pattern: 'storage\.ShuffleBlockFetcherIterator\.|network\.client\.Transport\w+\.'
  clue: SHUFFLE_FETCH
  example: at org.apache.spark.storage.ShuffleBlockFetcherIterator.next(ShuffleBlockFetcherIterator.scala:1)
- id: spark-collecting
  pattern: 'task-result-getter-\d+["\],]|TaskResultGetter|spark\.\S*(?:RDD|Dataset)\.collect|executeCollect'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The driver was gathering the tasks' results, as collect() and toPandas() do. Writing them out instead needs no
    driver memory.
  example: at org.apache.spark.rdd.RDD.collect(RDD.scala:1)
- id: spark-caching
  pattern: 'Not enough space to cache rdd_|putIteratorAsValues'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  setting: spark.serializer
  suggested: org.apache.spark.serializer.KryoSerializer
  advice: >-
    The log shows caching in a full heap, so cached data may be the reason. Persist with MEMORY_AND_DISK_SER or
    DISK_ONLY, which Kryo makes more compact.
  example: Not enough space to cache rdd_3_1 in memory!
- id: spark-broadcasting
  pattern: 'exchange\.BroadcastExchangeExec|broadcast-exchange-\d+"'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The driver was building a table for a broadcast join. With spark.sql.autoBroadcastJoinThreshold=-1 and no
    broadcast() hint, Spark joins by shuffling.
  example: at org.apache.spark.sql.execution.exchange.BroadcastExchangeExec.doExecute(BroadcastExchangeExec.scala:1)
- id: spark-joining
  pattern: 'execution\.joins\.(?:SortMergeJoin|ShuffledHashJoin)|\.smj_findNextJoinRows'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The heap ran out in a join. If one key has far more rows than the rest, spark.sql.adaptive.skewJoin.enabled lets
    Spark 3 split it.
  example: at org.apache.spark.sql.execution.joins.SortMergeJoinScanner.findNextInnerJoinRows(SortMergeJoinExec.scala:1)
- id: spark-staging-folder-gone
  pattern: 'does not exist: hdfs://\S{1,200}/\.sparkStaging/'
  framework: SPARK
  advises: [LAUNCH_FAILURE, APPLICATION_ERROR]
  advice: >-
    Spark removes its staging folder when an attempt ends. A .master("local") or setMaster in the code ends the first
    attempt early, so remove any.
  example: 'File does not exist: hdfs://ns/user/etl/.sparkStaging/a/__spark_conf__.zip'
- id: spark-since-2-3
  # Spark 2.4 still names the old setting when a container is killed, and adds this.
  pattern: 'because of YARN-4714|Running Spark version (?:2\.[34]|[3-9])'
  clue: SPARK_SINCE_2_3
  example: or disabling yarn.nodemanager.vmem-check-enabled because of YARN-4714.

# What coroner retry asks about.
- id: spark-submitted
  pattern: '(?:Submitted application|Submitting application|Application report for|Application Id:|SparkException: Application|Failed to contact YARN for application) (application_\d+_\d+)'
  clue: SUBMITTED
  shows-end: NEVER
  example: Submitted application application_1700000000000_0001
- id: spark-cluster-maximum
  pattern: 'maximum memory capability of the cluster \((\d+) MB per container'
  clue: CLUSTER_MAXIMUM
  example: maximum memory capability of the cluster (8192 MB per container)
- id: spark-application-killed
  pattern: '(Application application_\d+_\d+ (?:is|was) killed|final status: KILLED|\(state: KILLED\)|exited unexpectedly with state KILLED|already exited with state KILLED|Application killed by user)'
  clue: APPLICATION_KILLED
  shows-end: NEVER
  example: 'final status: KILLED'

- id: spark-application-failed
  pattern: 'final status: FAILED|Application report for application_\d+_\d+ \(state: FAILED\)'
  clue: APPLICATION_FAILED
  shows-end: NEVER
  example: 'final status: FAILED'

- id: spark-resourcemanager-lost
  pattern: Failed to contact YARN for application
  clue: RESOURCEMANAGER_LOST
  shows-end: NEVER
  example: Failed to contact YARN for application application_1700000000000_0001.

- id: spark-cluster-client
  pattern: 'YarnClusterApplication\.start|Application application_\d+_\d+ finished with (?:failed )?status'
  clue: SPARK_CLUSTER_MODE
  shows-end: NEVER
  example: 'SparkException: Application application_1700000000000_0001 finished with failed status'

- id: spark-context-gone
  pattern: >-
    SparkContext (?:was shut down|has been shutdown)|on a stopped SparkContext|application has already ended|Py4JNetworkError|Py4JError:
    An error occurred|in connect_to_java_server
  clue: CONTEXT_GONE
  shows-end: NEVER
  example: 'SparkException: Job 0 cancelled because SparkContext was shut down'
