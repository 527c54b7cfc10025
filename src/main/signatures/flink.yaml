# What Flink says. A TaskManager outlives its tasks' errors, and the JobManager logs them as if they were its own.

# The JobManager on its TaskManagers.
- id: flink-heartbeat-timeout
  pattern: '[Hh]eartbeat of TaskManager(?s:.*?)timed out'
  said-by: MASTER
  framework: FLINK
  role: TASK
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: APPLICATION
  summary: This {noun} stopped sending heartbeats, and its JobManager gave up on it. The evidence doesn't show why.
  setting: heartbeat.timeout
  advice: >-
    Look in the TaskManager's log for a kill or long garbage collections, which more taskmanager.memory.process.size
    helps. Only then raise heartbeat.timeout: {logs}
  retry: SAME
  example: The heartbeat of TaskManager with id it timed out.
- id: flink-taskmanager-ended
  pattern: 'Closing TaskExecutor connection|is terminated\. Diagnostics|TaskManager with id \S+ is no longer reachable'
  said-by: MASTER
  framework: FLINK
  role: TASK
  means: ENDED
  example: Closing TaskExecutor connection
- id: flink-taskmanager-released
  pattern: 'TaskExecutor exceeded the idle timeout|slot manager has determined that the resource is no longer needed|The TaskExecutor is shutting down|Stopping worker '
  said-by: MASTER
  framework: FLINK
  role: TASK
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  confidence: LIKELY
  killer: APPLICATION
  summary: Its JobManager released this {noun}.
  retry: SAME
  example: 'because: TaskExecutor exceeded the idle timeout.'
- id: flink-task-failed-on
  pattern: 'switched from \w+ to FAILED on '
  said-by: MASTER
  unless: [flink-lost-a-peer]
  framework: FLINK
  role: TASK
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: &task-failed A task failed in this {noun}.{error}
  look-in: its log
  retry: NEVER
  example: "Map (1/1) (a1) switched from RUNNING to FAILED on it @ worker-01.\njava.lang.IllegalStateException: no partition"
- id: flink-taskmanager-terminated
  # Its shutdown hook says this, so it got a signal while it still had tasks.
  pattern: 'to FAILED on [^\n]*\n[^\n]*The TaskExecutor is shutting down'
  said-by: MASTER
  framework: FLINK
  role: TASK
  shows-end: ALWAYS
  rank: FAILED
  cause: UNEXPLAINED_SIGTERM
  confidence: UNSURE
  summary: This {noun} shut down in the middle of a task, as it does on SIGTERM, and nothing shows who sent that.
  retry: SAME
  example: "Map (1/1) (a1) switched from RUNNING to FAILED on it.\nFlinkException: The TaskExecutor is shutting down."
- id: flink-relayed-failure
  pattern: 'Recovery is suppressed by|JobExecutionException: Job execution failed|switched from state \w+ to (?:FAILING|RESTARTING)'
  unless: [flink-jobmanager-failure]
  framework: FLINK
  means: RELAYING
  example: "JobException: Recovery is suppressed by NoRestartBackoffTimeStrategy\nCaused by: java.lang.IllegalStateException: no partition"

# The JobManager on itself.
- id: flink-job-failed
  pattern: 'switched from state FAILING to FAILED|reached (?:globally )?terminal state FAILED|UnsuccessfulExecutionException: Application Status: FAILED'
  unless: [flink-jobmanager-failure, flink-job-not-started]
  framework: FLINK
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: This {noun} failed its job because of what happened in its TaskManagers.
  retry: SAME
  example: Job orders (a1) switched from state FAILING to FAILED.
- id: flink-jobmanager-failure
  pattern: 'Global failure triggered by OperatorCoordinator|Exceeded checkpoint tolerable failure threshold|NoResourceAvailableException'
  framework: FLINK
  role: APPLICATION_MASTER
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job failed in this {noun}, which could not coordinate its sources, checkpoints or slots.{error}
  look-in: its log
  retry: SAME
  example: 'FlinkException: Global failure triggered by OperatorCoordinator for orders'
- id: flink-job-not-started
  pattern: 'JobInitializationException: Could not start the JobMaster|Application failed unexpectedly'
  framework: FLINK
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} could not start the job.{error}
  look-in: its log
  retry: NEVER
  example: "Application failed unexpectedly:\njava.lang.IllegalArgumentException: no topic"
- id: flink-fatal-error
  pattern: 'Fatal error occurred|produced an uncaught exception\. Stopping the process|Could not start cluster entrypoint'
  framework: FLINK
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} stopped itself after a fatal error.{error}
  look-in: its log
  retry: NEVER
  example: "Fatal error occurred in the cluster entrypoint.\njava.lang.IllegalStateException: lost leadership"
- id: flink-application-succeeded
  pattern: 'Application completed SUCCESSFULLY|YARN Resource Manager with final status SUCCEEDED'
  framework: FLINK
  role: APPLICATION_MASTER
  means: SUCCEEDED
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  summary: This {noun} finished its job.
  retry: SAME
  example: Unregister application from the YARN Resource Manager with final status SUCCEEDED.
- id: flink-entrypoint-status
  pattern: 'Terminating cluster entrypoint process \S+ with exit code (?P<status>\d{1,4})'
  framework: FLINK
  role: APPLICATION_MASTER
  example: Terminating cluster entrypoint process YarnApplicationClusterEntryPoint with exit code 1443.
- id: flink-memory-refused
  pattern: 'IllegalConfigurationException: (?:Sum of configured|Derived |TaskManager memory configuration failed|JobManager memory configuration failed|The configured Total)'
  framework: FLINK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Flink refused its memory settings, whose parts don't add up.{error}
  advice: >-
    Set only taskmanager.memory.process.size and jobmanager.memory.process.size, large enough for the parts that the
    error lists, and let Flink derive those.
  retry: NEVER
  example: 'IllegalConfigurationException: Sum of configured Framework Heap Memory (128mb) and more exceed Total Flink Memory'
- id: flink-network-buffers
  pattern: Insufficient number of network buffers
  framework: FLINK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A TaskManager has too little network memory for the job's parallelism.{error}
  setting: taskmanager.memory.network.fraction
  advice: >-
    Raise taskmanager.memory.network.fraction, and taskmanager.memory.network.max if that is set. Or lower the
    parallelism.
  retry: NEVER
  example: 'java.io.IOException: Insufficient number of network buffers: required 513, but only 12 available.'

# A TaskManager on its tasks.
- id: flink-task-failed
  pattern: '(?:\] - (?P<vertex>[^\n]*?) \(\d+/\d+\)\S* \(\w+\) )?switched from (?:RUNNING|INITIALIZING|DEPLOYING) to FAILED(?: with failure cause|\.)'
  unless: [flink-lost-a-peer]
  framework: FLINK
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: *task-failed
  look-in: its log
  retry: NEVER
  example: "Map (1/1)#0 (a1) switched from RUNNING to FAILED with failure cause:\njava.lang.IllegalStateException: no partition"
- id: flink-lost-a-peer
  pattern: 'RemoteTransportException|Disconnect from JobManager responsible for|The TaskExecutor is shutting down\.'
  means: SURVIVED
  example: 'RemoteTransportException: Connection unexpectedly closed by remote task manager'
- id: flink-task-running
  pattern: 'switched from (?:INITIALIZING|DEPLOYING) to RUNNING'
  means: CARRIED_ON
  example: Map (1/1)#1 (a2) switched from INITIALIZING to RUNNING.

# Exit statuses. A shell keeps the low eight bits, so Flink's -17 is 239 and its 1443 is 163.
- id: flink-status-uncaught
  statuses: [239]
  framework: FLINK
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} exited with 239, Flink's code for an uncaught exception.{error}
  look-in: what follows "produced an uncaught exception" in its log
  retry: NEVER
  example: 'Exit status: 239'
- id: flink-status-job-failed
  statuses: [163, 1443]
  framework: FLINK
  role: APPLICATION_MASTER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} exited with 1443 (which YARN shows as 163), Flink's code for a failed job.{error}
  look-in: what follows "to FAILED" in its log
  retry: NEVER
  example: 'Exit status: 163'
- id: flink-status-not-initialized
  statuses: [31]
  framework: FLINK
  role: TASK
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} exited with 31, Flink's code for a TaskManager that could not start.{error}
  look-in: what follows "TaskManager initialization failed" in its log
  retry: NEVER
  example: 'Exit status: 31'

# Who is writing.
- id: flink-taskmanager-command
  pattern: '\.YarnTaskExecutorRunner\b'
  said-by: COMMAND
  framework: FLINK
  role: TASK
  example: java org.apache.flink.yarn.YarnTaskExecutorRunner
- id: flink-jobmanager-command
  pattern: '\.Yarn(?:Job|Session|Application)ClusterEntry[Pp]oint\b'
  said-by: COMMAND
  framework: FLINK
  role: APPLICATION_MASTER
  example: java org.apache.flink.yarn.entrypoint.YarnApplicationClusterEntryPoint
- id: flink-jobmanager-logger
  pattern: 'JobMaster |ActiveResourceManager|YarnResourceManager|ExecutionGraph |ClusterEntrypoint '
  said-by: LOGGER
  framework: FLINK
  role: APPLICATION_MASTER
  means: WATCHER
  example: '2026-05-02 12:00:00,000 INFO org.apache.flink.runtime.jobmaster.JobMaster [] - Starting execution of job'
- id: flink-taskmanager-logger
  pattern: 'YarnTaskExecutorRunner|runtime\.taskexecutor\.|runtime\.taskmanager\.Task '
  said-by: LOGGER
  framework: FLINK
  role: TASK
  example: '2026-05-02 12:00:00,000 INFO org.apache.flink.yarn.YarnTaskExecutorRunner [] - Starting'
- id: flink-frame
  pattern: >-
    at org\.apache\.flink\.|flink\.yarn\.YarnClusterDescriptor\$|out-of-memory error has occurred\. This can mean
  framework: FLINK
  example: at org.apache.flink.runtime.taskmanager.Task.run(Task.java:575)
- id: flink-jobmanager-frame
  pattern: >-
    at
    org\.apache\.flink\.runtime\.(?:checkpoint\.CheckpointCoordinator|jobmaster\.JobMaster|dispatcher\.|resourcemanager\.|entrypoint\.ClusterEntrypoint\.)
  framework: FLINK
  role: APPLICATION_MASTER
  example: at org.apache.flink.runtime.jobmaster.JobMaster.start(JobMaster.java:1)
- id: flink-taskmanager-frame
  pattern: 'at org\.apache\.flink\.(?:runtime\.taskmanager\.Task\.|runtime\.taskexecutor\.|streaming\.runtime\.tasks\.)'
  framework: FLINK
  role: TASK
  example: at org.apache.flink.runtime.taskmanager.Task.run(Task.java:575)
- id: flink-configured-size
  pattern: >-
    Loading configuration property:
    (?P<setting>(?:task|job)manager\.memory\.(?:process|flink|managed|heap|task\.heap)\.size), (?P<value>\d{1,19}
    ?[a-zA-Z]{0,5})
  framework: FLINK
  example: 'Loading configuration property: taskmanager.memory.flink.size, 1280m'

# Errors of a known kind.
- id: flink-checkpoints-failed
  pattern: 'Exceeded checkpoint tolerable failure threshold|Checkpoint expired before completing'
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Too many checkpoints failed or timed out.{error}
  advice: >-
    Look for back pressure or slow storage. Then raise execution.checkpointing.timeout or
    execution.checkpointing.tolerable-failed-checkpoints, or try execution.checkpointing.unaligned.enabled=true.
  retry: SAME
  example: 'FlinkRuntimeException: Exceeded checkpoint tolerable failure threshold.'
- id: flink-no-slots
  pattern: NoResourceAvailableException
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job did not get enough slots in time.{error}
  advice: >-
    Check that its queue has room, and that its TaskManagers don't die as they start. Lower the parallelism, or raise
    taskmanager.numberOfTaskSlots or slot.request.timeout.
  retry: SAME
  example: 'NoResourceAvailableException: Could not acquire the minimum required resources.'
- id: flink-state-too-large
  pattern: Size of the state is larger than the maximum permitted memory-backed state
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The state is too large to keep in the JobManager's memory.{error}
  advice: Store checkpoints in files, by setting state.checkpoints.dir.
  retry: NEVER
  example: 'java.io.IOException: Size of the state is larger than the maximum permitted memory-backed state.'
- id: flink-state-unmatched
  pattern: 'Cannot map checkpoint/savepoint state for operator|StateMigrationException|Max parallelism mismatch'
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The savepoint doesn't fit the job as it is now.{error}
  advice: >-
    Keep each operator's uid, state types and maximum parallelism. --allowNonRestoredState drops the state of removed
    operators.
  retry: NEVER
  example: 'IllegalStateException: Cannot map checkpoint/savepoint state for operator a1 to the new program'
- id: flink-connector-missing
  pattern: 'Could not find (?:any factory for identifier|a suitable table factory)'
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Flink has no such connector or format.{error}
  advice: >-
    Put its flink-sql-connector jar in Flink's lib folder. A fat jar must merge its META-INF/services files, with
    ServicesResourceTransformer.
  retry: NEVER
  example: 'ValidationException: Could not find any factory for identifier ''kafka'' that implements ''DynamicTableFactory'' in the classpath.'
- id: flink-message-too-large
  pattern: 'exceeds the maximum (?:akka|rpc) framesize'
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A message between Flink's processes is too large.{error}
  advice: Raise pekko.framesize, called akka.framesize before Flink 1.18.
  retry: NEVER
  example: 'java.io.IOException: The rpc invocation size 20971520 exceeds the maximum akka framesize.'
- id: flink-ask-timeout
  pattern: AskTimeoutException
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: One of Flink's processes did not answer in time.{error}
  advice: >-
    Check whether it had died or was in a long garbage collection. If it was only busy, raise pekko.ask.timeout
    (akka.ask.timeout before Flink 1.18) and web.timeout.
  retry: SAME
  example: 'akka.pattern.AskTimeoutException: Ask timed out on [Actor[akka://flink/user/dispatcher]] after [10000 ms]'
- id: flink-task-not-cancelled
  pattern: Task did not exit gracefully within
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A cancelled task would not stop, so its TaskManager stopped itself.{error}
  advice: >-
    Find what the task is blocked on, in the stack trace that the log shows before this. The limit is
    task.cancellation.timeout.
  retry: SAME
  example: 'FlinkRuntimeException: Task did not exit gracefully within 180 + seconds.'
- id: flink-partition-not-found
  pattern: PartitionNotFoundException
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task asked for data before the task that makes it was ready.{error}
  advice: Raise taskmanager.network.request-backoff.max.
  retry: SAME
  example: 'org.apache.flink.runtime.io.network.partition.PartitionNotFoundException: Partition a1 not found.'
- id: flink-class-loader-closed
  pattern: Trying to access closed classloader
  framework: FLINK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A library used the job's class loader after the job had ended.{error}
  advice: If it only happens at shutdown, set classloader.check-leaked-classloader=false.
  retry: NEVER
  example: 'java.lang.IllegalStateException: Trying to access closed classloader.'
