# What Tez says. A container runs one task after another, and ends when one fails.

# The master's record of an attempt.
- id: tez-attempt-ended
  pattern: '(?:failed|killed), info=|finished with diagnostics'
  said-by: MASTER
  framework: TEZ
  means: ENDED
  example: finished with diagnostics set to [Container failed. ]
- id: tez-attempt-killed
  pattern: 'killed, info='
  said-by: MASTER
  framework: TEZ
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  confidence: LIKELY
  killer: APPLICATION
  summary: Its master no longer needed this {noun}, and stopped it.
  retry: SAME
  example: killed, info=[Task is terminated]
- id: tez-attempt-error
  pattern: 'failed, info=\[Error: |status=FAILED, (?:taskFailureType=\w+, )?errorEnum=(?:APPLICATION|FRAMEWORK)_ERROR'
  said-by: MASTER
  framework: TEZ
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: &own-error This {noun} failed.{error}
  look-in: the attempt's syslog
  retry: NEVER
  example: 'status=FAILED, errorEnum=FRAMEWORK_ERROR, diagnostics=Error: java.lang.IllegalStateException: no partition'
- id: tez-task-timeout
  pattern: 'failed because it appears to make no progress|errorEnum=TASK_HEARTBEAT_ERROR'
  said-by: MASTER
  framework: TEZ
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: APPLICATION
  summary: This {noun} stopped answering or making progress, and its master gave up on it. The evidence doesn't show why.
  setting: tez.task.timeout-ms
  advice: >-
    Find out why it hung before you raise the timeout. That is tez.task.timeout-ms, or for a task without progress
    tez.task.progress.stuck.interval-ms.
  retry: SAME
  example: Attempt failed because it appears to make no progress for 60000ms
- id: tez-node-failed
  pattern: 'info=\[Node failed|errorEnum=NODE_FAILED|Node with same host as \S+ failed'
  said-by: MASTER
  framework: TEZ
  rank: TAKEN
  cause: NODE_LOST
  summary: This {noun}'s node was lost, restarted, decommissioned or marked unhealthy.
  audience: ADMIN
  advice: 'See the node''s state and health report with: yarn node -list -all'
  retry: SAME
  example: status=KILLED, errorEnum=NODE_FAILED
- id: tez-container-released
  pattern: 'Container stopped by the AM|Container preempted internally'
  said-by: MASTER
  framework: TEZ
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: Its master stopped this {noun}.
  retry: SAME
  example: Container stopped by the AM
- id: tez-status-placeholder
  pattern: 'stoppedTime=\d+, exitStatus='
  said-by: MASTER
  means: ROUTINE
  example: 'stoppedTime=1700000000000, exitStatus=-1000'
- id: tez-container-size
  pattern: ' capability=<memory:(?P<megabytes>\d{1,9})'
  said-by: MASTER
  example: 'host=worker-01 priority=5 capability=<memory:1024, vCores:1>'
- id: tez-vertex
  pattern: '(?:vertexName=|VertexName: |Closed processor for vertex=)(?P<vertex>[^,\n]{1,80}),'
  framework: TEZ
  example: 'vertexName=Map 1, taskAttemptId='

# The master on a DAG.
- id: tez-vertex-failed
  pattern: 'Vertex failed(?s:.*?)Task failed|did not succeed due to OWN_TASK_FAILURE|Vertex failed as one or more tasks failed'
  framework: TEZ
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: This {noun} failed its DAG because tasks failed.
  retry: SAME
  example: Vertex did not succeed due to OWN_TASK_FAILURE, failedTasks:1 killedTasks:0
- id: tez-vertex-not-started
  pattern: 'due to:(?:ROOT_INPUT_INIT_FAILURE|INIT_FAILURE|AM_USERCODE_FAILURE)'
  clue: DAG_NOT_SET_UP
  framework: TEZ
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} could not set up a vertex, so its DAG failed before those tasks ran.{error}
  look-in: the master's syslog_dag file
  retry: NEVER
  example: 'Vertex Map 1 killed/failed due to:ROOT_INPUT_INIT_FAILURE, java.io.IOException: no table'
- id: tez-master-error
  pattern: Error starting DAGAppMaster
  framework: TEZ
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} failed as it started.{error}
  look-in: its syslog
  retry: NEVER
  example: "Error starting DAGAppMaster\njava.lang.IllegalArgumentException: bad queue"
- id: tez-dag-started
  pattern: 'Running DAG: ([^\n]{1,300}?)(?:, callerContext=|$)'
  clue: DAG_STARTED
  example: 'Running DAG: SELECT count(*) FROM orders (Stage-1), callerContext={ context=HIVE }'
- id: tez-dag-ended
  pattern: 'DAG completed, dagId=dag_\d{1,19}_\d{1,10}_(\d{1,9}), dagState=([A-Z]{1,20})'
  clue: DAG_ENDED
  example: DAG completed, dagId=dag_1700000000000_0001_2, dagState=FAILED
- id: tez-dag-succeeded
  pattern: 'dagState=SUCCEEDED'
  means: CARRIED_ON
  example: DAG completed, dagId=dag_1700000000000_0001_2, dagState=SUCCEEDED

# A task on itself.
- id: tez-task-error
  pattern: '(?:Failure|Error) while running task|Encountered an Error while executing task|endReason=TASK_ERROR'
  framework: TEZ
  role: TASK
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: *own-error
  look-in: the attempt's syslog
  retry: NEVER
  example: 'TaskRunner2Result{endReason=TASK_ERROR, error=java.lang.IllegalStateException: no partition}'
- id: tez-task-succeeded
  pattern: 'endReason=SUCCESS'
  framework: TEZ
  role: TASK
  means: CARRIED_ON
  example: 'TaskRunner2Result{endReason=SUCCESS, containerShutdownRequested=false}'
- id: tez-sort-buffer-refused
  pattern: 'tez\.runtime\.io\.sort\.mb (\d+) should be larger than 0 and should be less than the available task memory \(MB\):(\d+)'
  framework: TEZ
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} refused a sort buffer of $1 MB in a heap of $2 MB.
  setting: tez.runtime.io.sort.mb
  advice: Set tez.runtime.io.sort.mb to about 40% of the heap, or give the tasks larger containers.
  advice-hive: Their size is hive.tez.container.size.
  advice-tez: Their size is tez.task.resource.memory.mb.
  retry: NEVER
  example: 'tez.runtime.io.sort.mb 1024 should be larger than 0 and should be less than the available task memory (MB):786'

# Who is writing.
- id: tez-task-command
  pattern: '\.TezChild\b'
  said-by: COMMAND
  framework: TEZ
  role: TASK
  example: java org.apache.tez.runtime.task.TezChild
- id: tez-master-command
  pattern: '\.DAGAppMaster\b'
  said-by: COMMAND
  framework: TEZ
  role: APPLICATION_MASTER
  example: java org.apache.tez.dag.app.DAGAppMaster
- id: tez-master-logger
  pattern: 'DAGAppMaster\b|HistoryEventHandler\.criticalEvents|impl\.(?:DAGImpl|VertexImpl)|tez\.dag\.app\.'
  said-by: LOGGER
  framework: TEZ
  role: APPLICATION_MASTER
  means: WATCHER
  example: '2026-05-02 12:00:00,000 [INFO] [main] |app.DAGAppMaster|: Creating DAGAppMaster'
- id: tez-task-logger
  pattern: TezChild
  said-by: LOGGER
  framework: TEZ
  role: TASK
  example: '2026-05-02 12:00:00,000 [INFO] [main] |task.TezChild|: TezChild starting'
- id: tez-task-started
  pattern: '(?:Starting to run new task attempt:|TaskRunnerResult for) (?P<task>attempt_\w+)'
  framework: TEZ
  role: TASK
  example: 'Starting to run new task attempt: attempt_1700000000000_0001_1_00_000000_0'
- id: tez-sort-buffer-frame
  pattern: '(?:Pipelined|Default)Sorter\.<init>\('
  clue: SORT_BUFFER
  example: at org.apache.tez.runtime.library.common.sort.impl.PipelinedSorter.<init>(PipelinedSorter.java:209)
- id: tez-master-class
  pattern: 'tez\.dag\.app\.DAGAppMaster$|at org\.apache\.tez\.dag\.app\.'
  framework: TEZ
  role: APPLICATION_MASTER
  example: at org.apache.tez.dag.app.DAGAppMaster.main(DAGAppMaster.java:1)
- id: tez-frame
  pattern: 'at org\.apache\.tez\.|exec\.tez\.TezTask'
  framework: TEZ
  example: at org.apache.tez.client.TezClient.start(TezClient.java:1)

# Errors of a known kind.
- id: tez-fetches-failed
  pattern: Shuffle failed with too many fetch failures
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task could not fetch the output of the tasks before it.{error}
  advice: >-
    Check the NodeManagers that hold it, and that nodes reach each other's mapreduce.shuffle.port. On a busy cluster,
    raise tez.runtime.shuffle.read.timeout.
  retry: SAME
  example: 'java.io.IOException: Map_1: Shuffle failed with too many fetch failures and insufficient progress!'
- id: tez-libraries-not-set
  pattern: 'tez\.lib\.uris is not defined'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Tez doesn't know where its jars are.{error}
  advice: Put Tez's tarball in HDFS, and point tez.lib.uris at it.
  retry: NEVER
  example: 'TezUncheckedException: Invalid configuration of tez jars, tez.lib.uris is not defined in the configuration'
