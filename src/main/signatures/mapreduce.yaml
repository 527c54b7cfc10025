# What MapReduce says. A task that fails exits 0, and one that finishes is stopped, so only these records tell them apart.

# The master's record of an attempt.
- id: mapreduce-attempt-succeeded
  pattern: 'TaskAttempt Transitioned from \w+ to SUCCE\w+|Status : SUCCEEDED'
  said-by: MASTER
  shows-end: NEVER
  rank: FINISHED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: This {noun} finished its work, and was then stopped.
  retry: SAME
  example: TaskAttempt Transitioned from SUCCESS_CONTAINER_CLEANUP to SUCCEEDED
- id: mapreduce-attempt-failed
  pattern: 'TaskAttempt Transitioned from \w+ to FAIL\w+|Status : FAILED'
  said-by: MASTER
  means: ENDED
  example: TaskAttempt Transitioned from FAIL_TASK_CLEANUP to FAILED
- id: mapreduce-failed-then-stopped
  pattern: 'TaskAttempt Transitioned from \w+ to FAIL\w+'
  said-by: MASTER
  with: [yarn-stopped-by-master]
  rank: FAILED
  cause: APPLICATION_ERROR
  confidence: UNSURE
  summary: Its master recorded this {noun} as failed, and then stopped it.{error}
  look-in: its syslog, or the "Diagnostics report" in its master's
  retry: SAME
  example: "TaskAttempt Transitioned from FAIL_TASK_CLEANUP to FAILED\nContainer killed by the ApplicationMaster."
- id: mapreduce-attempt-killed
  pattern: 'TaskAttempt Transitioned from \w+ to KILL\w+|Status : KILLED'
  said-by: MASTER
  unless: [mapreduce-attempt-failed]
  shows-end: NEVER
  rank: DISMISSED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: Its master no longer needed this {noun}, and stopped it.
  retry: SAME
  example: TaskAttempt Transitioned from KILL_TASK_CLEANUP to KILLED
- id: mapreduce-speculation
  pattern: 'Speculation: \S+ succeeded first|Reducer preempted to make room'
  said-by: MASTER
  rank: DISMISSED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: Its master stopped this {noun}, because another attempt had finished first or needed its place.
  shows-end: ALWAYS
  retry: SAME
  example: 'Speculation: another succeeded first!'
- id: mapreduce-attempt-error
  pattern: '(?:FAILED|_\d{1,4}:) ?(?:FS)?Error: |- exited : |- failed due to FSError'
  said-by: MASTER
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: &own-error This {noun} failed.{error}
  look-in: its syslog
  retry: NEVER
  example: '- exited : java.io.IOException: no partition'
- id: mapreduce-task-timeout
  pattern: >-
    AttemptID:\S+ Timed out after \d|^Timed out after \d+ secs|taskTimedOut: true|failed to report status for \d+ seconds
  said-by: MASTER
  framework: MAPREDUCE
  role: TASK
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: APPLICATION
  summary: This {noun} reported no progress for too long, and its master gave up on it. The evidence doesn't show why.
  setting: mapreduce.task.timeout
  advice: >-
    Raise mapreduce.task.timeout (in ms), or have the slow step call context.progress(). A streaming task can print
    reporter:status:TEXT to stderr.
  retry: SAME
  example:
    - AttemptID:it Timed out after 600 secs
    - 'task timeout set: 15s, taskTimedOut: true; task stuck timeout set: 600s, taskStuck: false'
    - failed to report status for 600 seconds. Killing!
- id: mapreduce-task-stuck
  pattern: 'taskStuck: true'
  said-by: MASTER
  framework: MAPREDUCE
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: APPLICATION
  summary: This {noun} never reported to its master, which gave up on it.
  setting: mapreduce.task.stuck.timeout-ms
  advice: The usual reason is that its node was slow to fetch its files. The timeout is mapreduce.task.stuck.timeout-ms.
  retry: SAME
  example: 'taskTimedOut: false; task stuck timeout set: 600s, taskStuck: true'
- id: mapreduce-unusable-node
  pattern: ran on unusable node
  said-by: MASTER
  shows-end: ALWAYS
  rank: OUTPUT_LOST
  cause: NODE_LOST
  summary: This {noun}'s node was lost, restarted, decommissioned or marked unhealthy.
  audience: ADMIN
  advice: 'See the node''s state and health report with: yarn node -list -all'
  retry: SAME
  example: TaskAttempt killed because it ran on unusable node worker-01:8041.
- id: mapreduce-output-unfetchable
  pattern: 'Too many fetch failures\. Failing the attempt|Too Many fetch failures\.Failing the attempt'
  said-by: MASTER
  framework: MAPREDUCE
  shows-end: ALWAYS
  rank: OUTPUT_LOST
  cause: NODE_LOST
  confidence: UNSURE
  summary: This {noun} finished, but the reducers could not fetch its output from its node, so it was failed.
  audience: ADMIN
  advice: Check that the node's NodeManager is up, and that other nodes can reach its mapreduce.shuffle.port.
  retry: SAME
  example: Too many fetch failures. Failing the attempt. Last failure reported by a reducer

# The master on the job.
- id: mapreduce-job-failed
  pattern: Job failed as tasks failed
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: WORKERS
  cause: WORKERS_FAILED
  killer: SELF
  summary: This {noun} failed its job because tasks failed.
  retry: SAME
  example: Job failed as tasks failed. failedMaps:1 failedReduces:0
- id: mapreduce-resourcemanager-unreachable
  pattern: 'Error communicating with RM: '
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} gave up because it could not reach the ResourceManager, or was no longer known to it.
  audience: ADMIN
  advice: Check the network between its node and the ResourceManager at that time, and whether that was restarted.
  retry: SAME
  example: 'Error communicating with RM: Could not contact RM after 360000 milliseconds.'
- id: mapreduce-job-succeeded
  pattern: 'Job Transitioned from \w+ to SUCCEEDED'
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  means: SUCCEEDED
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  summary: This {noun} finished its job.
  retry: SAME
  example: job_1700000000000_0001Job Transitioned from COMMITTING to SUCCEEDED
- id: mapreduce-master-error
  pattern: 'Error starting MRAppMaster|Job (?:init|setup|commit) failed ?:|Error in dispatcher thread'
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: *own-error
  look-in: its syslog
  retry: NEVER
  example: "Error starting MRAppMaster\njava.lang.IllegalArgumentException: bad queue"

# A task on itself.
- id: mapreduce-task-done
  pattern: 'Task ''(?P<task>att\w+)'' done\.'
  framework: MAPREDUCE
  role: TASK
  means: SUCCEEDED
  shows-end: NEVER
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  summary: This {noun} finished its work, and was then stopped.
  retry: SAME
  example: Task 'attempt_1700000000000_0001_m_000000_0' done.
- id: mapreduce-task-error
  pattern: 'Exception running child|Error running child|FSError from child'
  framework: MAPREDUCE
  role: TASK
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: *own-error
  look-in: its syslog
  retry: NEVER
  example: 'Exception running child : java.lang.IllegalStateException: no partition'
- id: mapreduce-streaming-failed
  pattern: 'subprocess failed with code (\d+)'
  framework: MAPREDUCE
  means: CHILD_FAILED
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun}'s streaming subprocess failed with code $1.{error}
  advice: >-
    Check that the script is shipped with -files, is executable, has no CRLF line ends, and begins with a #! line for an
    interpreter that the nodes have.
  look-in: the task's stderr, not its syslog
  retry: NEVER
  example: 'java.lang.RuntimeException: PipeMapRed.waitOutputThreads(): subprocess failed with code 1'
- id: mapreduce-sort-buffer-refused
  pattern: 'Invalid "(?:mapreduce\.task\.)?io\.sort\.mb"'
  framework: MAPREDUCE
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} refused the size of its sort buffer.
  setting: mapreduce.task.io.sort.mb
  advice: Keep mapreduce.task.io.sort.mb below 2048, and well within the heap.
  retry: NEVER
  example: 'java.io.IOException: Invalid "mapreduce.task.io.sort.mb": 2048'
- id: mapreduce-shuffle-failed
  pattern: 'Exceeded MAX_FAILED_UNIQUE_FETCHES'
  framework: MAPREDUCE
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} gave up because it could not fetch the maps' output.{error}
  audience: ADMIN
  advice: >-
    Check in /etc/hosts or DNS that the nodes' names resolve to their real addresses, and that they reach each other's
    mapreduce.shuffle.port. On a busy cluster, lower mapreduce.reduce.shuffle.parallelcopies or raise
    mapreduce.reduce.shuffle.read.timeout.
  retry: SAME
  example: 'java.io.IOException: Exceeded MAX_FAILED_UNIQUE_FETCHES; bailing-out.'
- id: oozie-action-failed
  # From Oozie 5 on the launcher is an ApplicationMaster. Before, it was a map task, which its own frames show.
  pattern: '(?:Failing Oozie Launcher,|Launcher ERROR, reason:) Main [cC]lass'
  role: APPLICATION_MASTER
  means: CHILD_FAILED
  clue: OOZIE
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The action that this Oozie launcher ran failed.{error}
  look-in: the launcher's stdout and stderr
  retry: NEVER
  example: Failing Oozie Launcher, Main class [org.apache.oozie.action.hadoop.ShellMain], exit code [1]

# Who is writing.
- id: mapreduce-map-command
  pattern: 'mapred\.YarnChild\b.*? (?P<task>attempt_\d+_\d+_m_\w+)'
  said-by: COMMAND
  framework: MAPREDUCE
  role: MAP
  example: java org.apache.hadoop.mapred.YarnChild 192.0.2.1 4000 attempt_1700000000000_0001_m_000000_0 2
- id: mapreduce-reduce-command
  pattern: 'mapred\.YarnChild\b.*? (?P<task>attempt_\d+_\d+_r_\w+)'
  said-by: COMMAND
  framework: MAPREDUCE
  role: REDUCE
  example: java org.apache.hadoop.mapred.YarnChild 192.0.2.1 4000 attempt_1700000000000_0001_r_000000_0 2
- id: mapreduce-task-command
  pattern: 'mapred\.YarnChild\b'
  said-by: COMMAND
  framework: MAPREDUCE
  role: TASK
  example: java org.apache.hadoop.mapred.YarnChild
- id: mapreduce-master-command
  pattern: '\.MRAppMaster\b'
  said-by: COMMAND
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  example: java org.apache.hadoop.mapreduce.v2.app.MRAppMaster
- id: mapreduce-master-logger
  pattern: 'mapreduce\.v2\.app\.|RMContainerAllocator|TaskAttemptListenerImpl'
  said-by: LOGGER
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  means: WATCHER
  example: '2026-05-02 12:00:00,000 INFO [main] org.apache.hadoop.mapreduce.v2.app.MRAppMaster: Created MRAppMaster'
- id: mapreduce-client-logger
  pattern: 'mapreduce\.Job\b|mapred\.JobClient\b'
  said-by: LOGGER
  framework: MAPREDUCE
  means: WATCHER
  example: '26/05/02 12:00:00 INFO mapreduce.Job: Running job'
- id: mapreduce-task-logger
  pattern: 'mapred\.YarnChild\b'
  said-by: LOGGER
  framework: MAPREDUCE
  role: TASK
  example: '2026-05-02 12:00:00,000 INFO [main] org.apache.hadoop.mapred.YarnChild: Executing with tokens'
- id: mapreduce-map-logger
  pattern: 'mapred\.MapTask\b'
  said-by: LOGGER
  framework: MAPREDUCE
  role: MAP
  example: '2026-05-02 12:00:00,000 INFO [main] org.apache.hadoop.mapred.MapTask: Processing split'
- id: mapreduce-reduce-logger
  pattern: 'mapred\.ReduceTask\b|mapreduce\.task\.reduce\.'
  said-by: LOGGER
  framework: MAPREDUCE
  role: REDUCE
  example: '2026-05-02 12:00:00,000 INFO [main] org.apache.hadoop.mapred.ReduceTask: Using ShuffleConsumerPlugin'
- id: mapreduce-sort-buffer-frame
  pattern: 'MapTask\$MapOutputBuffer\.<?init>?\('
  clue: SORT_BUFFER
  example: at org.apache.hadoop.mapred.MapTask$MapOutputBuffer.init(MapTask.java:1006)
- id: mapreduce-map-frame
  pattern: 'mapred\.MapTask[.$]|\.exec\.mr\.ExecMapper\.'
  framework: MAPREDUCE
  role: MAP
  example: at org.apache.hadoop.mapred.MapTask.run(MapTask.java:341)
- id: mapreduce-reduce-frame
  pattern: 'mapred\.ReduceTask[.$]|mapreduce\.task\.reduce\.|\.exec\.mr\.ExecReducer\.'
  framework: MAPREDUCE
  role: REDUCE
  example: at org.apache.hadoop.mapred.ReduceTask.run(ReduceTask.java:376)
- id: mapreduce-master-class
  pattern: 'mapreduce\.v2\.app\.MRAppMaster$|at org\.apache\.hadoop\.mapreduce\.v2\.app\.'
  framework: MAPREDUCE
  role: APPLICATION_MASTER
  example: at org.apache.hadoop.mapreduce.v2.app.MRAppMaster.main(MRAppMaster.java:1)
- id: mapreduce-task-class
  pattern: 'hadoop\.mapred\.YarnChild(?:$|\.main)'
  framework: MAPREDUCE
  role: TASK
  example: at org.apache.hadoop.mapred.YarnChild.main(YarnChild.java:1)

# Errors of a known kind, and what the advice asks about.
- id: mapreduce-shuffling-in-memory
  pattern: 'task\.reduce\.InMemoryMapOutput'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The heap ran out while the reducer held the maps' output in memory. Lowering
    mapreduce.reduce.shuffle.input.buffer.percent and mapreduce.reduce.shuffle.memory.limit.percent sends more of it to
    disk.
  example: at org.apache.hadoop.mapreduce.task.reduce.InMemoryMapOutput.<init>(InMemoryMapOutput.java:63)
- id: mapreduce-type-mismatch
  pattern: 'Type mismatch in (?:key|value) from map|wrong (?:key|value) class: '
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task wrote another type than the job declares.{error}
  advice: >-
    Set the types with setMapOutputKeyClass and setMapOutputValueClass. Mark map and reduce with @Override, since
    otherwise the default ones may run.
  retry: NEVER
  example: 'java.io.IOException: Type mismatch in key from map: expected Text, received LongWritable'
- id: mapreduce-no-constructor
  pattern: 'NoSuchMethodException: \S+\.<init>\(\)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Hadoop could not create one of the job's classes.{error}
  advice: Make an inner class static, and give it a public constructor without arguments.
  retry: NEVER
  example: 'java.lang.NoSuchMethodException: com.example.Job$Mapper.<init>()'
- id: hadoop-too-many-counters
  pattern: 'Too many counter(?:s| groups): '
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job has too many counters.{error}
  advice: Raise the limit, in the cluster's settings as well as the job's.
  advice-hive: It is tez.counters.max (and tez.counters.max.groups), or on MapReduce mapreduce.job.counters.max.
  advice-mapreduce: It is mapreduce.job.counters.max.
  advice-tez: It is tez.counters.max, and tez.counters.max.groups.
  advice-other: It is mapreduce.job.counters.max, or on Tez tez.counters.max.
  retry: NEVER
  example: 'LimitExceededException: Too many counters: 121 max=120'
- id: mapreduce-too-many-splits
  pattern: Split metadata size exceeded
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job has too many input splits.{error}
  advice: Combine small files, or set mapreduce.job.split.metainfo.maxsize=-1.
  retry: NEVER
  example: 'java.io.IOException: Split metadata size exceeded 10000000. Aborting job'
- id: mapreduce-input-is-folder
  pattern: 'IOException: Not a file: |Path is not a file: '
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The input holds a folder where a file is expected.{error}
  advice: Set {hadoop}mapreduce.input.fileinputformat.input.dir.recursive=true, or name the files with a wildcard.
  retry: NEVER
  example: 'java.io.IOException: Not a file: hdfs://ns/orders/2026'

- id: mapreduce-submitted
  pattern: '(?:Running job:|Starting Job =) (job_\d+_\d+)'
  clue: SUBMITTED
  shows-end: NEVER
  example: Starting Job = job_1700000000000_0001, Tracking URL = http://rm:8088/proxy/application_1700000000000_0001/
