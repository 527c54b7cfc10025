# What the NodeManager and the ResourceManager say. docs/signatures.md explains the keys.

# The NodeManager's own kills.
- id: yarn-physical-limit
  # A web page or a word processor changes the quotes.
  pattern: 'beyond physical memory limit|beyond the \S{0,8}PHYSICAL\S{0,8} memory'
  said-by: YARN
  statuses: [-104]
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed {who} for passing its physical memory limit.
  retry: ADVISED
  example:
    - is running beyond physical memory limits.
    - is running 3432448B beyond the 'PHYSICAL' memory limit.
- id: yarn-virtual-limit
  pattern: 'beyond virtual memory limit|beyond the \S{0,8}VIRTUAL\S{0,8} memory'
  said-by: YARN
  statuses: [-103]
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_VMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed {who} for passing its virtual memory limit.
  retry: NEVER
  example:
    - is running beyond virtual memory limits.
    - is running 9B beyond the &apos;VIRTUAL&apos; memory limit.
- id: yarn-status-physical-limit
  statuses: [-104]
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed {who} for passing its physical memory limit.
  retry: ADVISED
  example: 'Exit status: -104'
- id: yarn-status-virtual-limit
  statuses: [-103]
  rank: KILLED
  cause: YARN_VMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed {who} for passing its virtual memory limit.
  retry: NEVER
  example: 'Exit status: -103'
- id: yarn-physical-usage
  pattern: '(\d[\d.,]{0,9} ?[KMGTP]?i?B) of (?P<allocated>\d[\d.,]{0,9} ?[KMGTP]?i?B) physical memory used'
  said-by: YARN
  means: ENDED
  clue: PHYSICAL_USAGE
  shows-end: ALWAYS
  example: 'Current usage: 1.1 GB of 1 GB physical memory used;'
- id: yarn-virtual-usage
  pattern: '(\d[\d.,]{0,9} ?[KMGTP]?i?B) of (\d[\d.,]{0,9} ?[KMGTP]?i?B) virtual memory used'
  said-by: YARN
  clue: VIRTUAL_USAGE
  example: 2.8 GB of 2.1 GB virtual memory used.
- id: yarn-elastic-controller
  pattern: killed by elastic cgroups OOM handler
  said-by: YARN
  rank: KILLED
  cause: YARN_ELASTIC_OOM
  killer: NODEMANAGER
  summary: YARN's containers together ran out of memory, and the NodeManager's elastic controller chose {who}.
  retry: ADVISED
  example: killed by elastic cgroups OOM handler.
- id: yarn-log-limit
  pattern: is logging beyond the container
  said-by: YARN
  statuses: [-109]
  shows-end: ALWAYS
  rank: KILLED
  cause: LOG_LIMIT
  killer: NODEMANAGER
  summary: &log-limit The NodeManager killed {who} because its logs grew past the limit.
  advice: &log-less >-
    Log less: raise the log level, or roll the files. The limits are
    yarn.nodemanager.container-log-monitor.dir-size-limit-bytes and total-size-limit-bytes.
  retry: NEVER
  example: is logging beyond the container total log limit.
- id: yarn-status-log-limit
  statuses: [-109]
  rank: KILLED
  cause: LOG_LIMIT
  killer: NODEMANAGER
  summary: *log-limit
  advice: *log-less
  retry: NEVER
  example: 'Exit status: -109'
- id: dmlc-physical-limit
  pattern: killed because of exceeding allocated physical memory
  said-by: MASTER
  role: TASK
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_PMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed this {noun} for passing its physical memory limit.
  advice: Raise --worker-memory (DMLC_WORKER_MEMORY), or use more workers.
  retry: ADVISED
  example: '[DMLC] Task 26 killed because of exceeding allocated physical memory'
- id: dmlc-virtual-limit
  pattern: killed because of exceeding allocated virtual memory
  said-by: MASTER
  role: TASK
  shows-end: ALWAYS
  rank: KILLED
  cause: YARN_VMEM_LIMIT
  killer: NODEMANAGER
  summary: The NodeManager killed this {noun} for passing its virtual memory limit.
  retry: NEVER
  example: '[DMLC] Task 2 killed because of exceeding allocated virtual memory'

# The cluster takes a container away.
- id: yarn-preempted
  pattern: 'preempted by scheduler|Container preempted|(?:[Cc]ontainer|on host:) \S+ was preempted'
  said-by: YARN
  statuses: [-102]
  shows-end: ALWAYS
  rank: TAKEN
  cause: PREEMPTED
  killer: RESOURCEMANAGER
  summary: &preempted The scheduler took this {noun} back for another queue.
  retry: SAME
  example: [Container preempted by scheduler, 'on host: worker-01 was preempted.']
- id: yarn-status-preempted
  statuses: [-102]
  rank: TAKEN
  cause: PREEMPTED
  killer: RESOURCEMANAGER
  summary: *preempted
  retry: SAME
  example: 'Exit status: -102'
- id: yarn-opportunistic-displaced
  pattern: 'to make room for Guaranteed|Container De-queued to meet NM queuing limits'
  said-by: YARN
  statuses: [-108]
  shows-end: ALWAYS
  rank: TAKEN
  cause: PREEMPTED
  killer: NODEMANAGER
  summary: &displaced The NodeManager stopped this opportunistic {noun} to make room for a guaranteed one.
  retry: SAME
  example: Container Killed to make room for Guaranteed Container.
- id: yarn-status-displaced
  statuses: [-108]
  rank: TAKEN
  cause: PREEMPTED
  killer: NODEMANAGER
  summary: *displaced
  retry: SAME
  example: 'Exit status: -108'
- id: yarn-node-lost
  pattern: 'released on a \S{0,2}lost\S{0,2} node|on an unhealthy node|killed on resync'
  said-by: YARN
  statuses: [-100, -107]
  shows-end: ALWAYS
  rank: TAKEN
  cause: NODE_LOST
  summary: '{Who}''s node was lost, restarted, decommissioned or marked unhealthy.'
  audience: ADMIN
  advice: &find-node >-
    See the node's state and health report with: yarn node -list -all. On a cloud cluster, check whether it was a spot
    instance. A disk that is fuller than yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage
    also makes a node unhealthy.
  retry: SAME
  example: Container released on a *lost* node
- id: yarn-nodemanager-shut-down
  pattern: Application killed on shutdown
  said-by: YARN
  statuses: [-107]
  shows-end: ALWAYS
  rank: TAKEN
  cause: NODE_LOST
  killer: NODEMANAGER
  summary: The NodeManager shut down, and killed {who} as it did.
  audience: ADMIN
  setting: yarn.nodemanager.recovery.enabled
  advice: >-
    With yarn.nodemanager.recovery.enabled and yarn.nodemanager.recovery.supervised, containers survive a NodeManager's
    restart.
  retry: SAME
  example: 'Container killed on application-finish event: Application killed on shutdown'
- id: yarn-status-disks-failed
  statuses: [-101]
  rank: TAKEN
  cause: DISK_FAILURE
  killer: NODEMANAGER
  summary: Too many of the node's disks had failed or were full to run {who}.
  audience: ADMIN
  advice: &check-disks >-
    On its node, run df -h and df -i on the folders in yarn.nodemanager.local-dirs and yarn.nodemanager.log-dirs, and
    look for disk errors in dmesg. YARN stops using a disk that is fuller than
    yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage.
  retry: SAME
  example: 'Exit status: -101'
- id: yarn-master-expired
  pattern: 'ApplicationMaster for attempt \S+ timed out|Expired:appattempt_\S+ Timed out after'
  said-by: YARN
  shows-end: ALWAYS
  rank: TIMEOUT
  cause: HEARTBEAT_TIMEOUT
  killer: RESOURCEMANAGER
  summary: '{Who} stopped reporting to the ResourceManager, which gave up on it. The evidence doesn''t show why.'
  audience: ADMIN
  setting: yarn.am.liveness-monitor.expiry-interval-ms
  advice: >-
    Before you raise yarn.am.liveness-monitor.expiry-interval-ms, see whether it was in long garbage collections or
    never registered: {logs}
  retry: SAME
  example: ApplicationMaster for attempt appattempt_1700000000000_0001_000001 timed out.

# Disks.
- id: yarn-no-local-folder
  pattern: >-
    Could not find any valid local directory|No space available in any of the local directories|Most of the disks
    failed|Could not find any directory for|Failed to create (?:any )?local dir
  rank: RESOURCE
  cause: DISK_FAILURE
  summary: '{Who} failed because none of the node''s local folders had room, or could be written.{error}'
  audience: ADMIN
  advice: *check-disks
  retry: SAME
  example:
    - 'DiskChecker$DiskErrorException: Could not find any valid local directory for output/file.out'
    - 'java.io.IOException: Failed to create local dir in /data/1/blockmgr-1/0e.'
- id: yarn-bad-local-folders
  pattern: '\d+/\d+ (?:local|log)-dirs (?:are bad|turned bad|have errors|usable space is below)'
  rank: RESOURCE
  shows-end: NEVER
  cause: DISK_FAILURE
  summary: '{Who} failed because the node''s disks were full or had failed.'
  audience: ADMIN
  advice: *check-disks
  retry: SAME
  example: '1/1 local-dirs are bad: /data/1/yarn'

# It never started.
- id: yarn-localization-failed
  pattern: 'LOCALIZATION_FAILED|initialization failed \(exitCode'
  said-by: YARN
  statuses: [-1000]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: &not-localized '{Who} never started: the NodeManager could not fetch its files or set it up.{error}'
  advice: &localization >-
    Check that each file that the job ships exists, and that the job's user can read it from every node. The
    NodeManager's log has the whole error, under ResourceLocalizationService.
  retry: NEVER
  example: transitioned from LOCALIZING to LOCALIZATION_FAILED
- id: yarn-status-never-ran
  statuses: [-1000]
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: *not-localized
  advice: *localization
  retry: NEVER
  example: 'Exit status: -1000'
- id: yarn-download-failed
  pattern: 'Failed to download (?:resource|rsrc)|Download and unpack failed'
  said-by: YARN
  statuses: [-1000]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: *not-localized
  advice: *localization
  retry: NEVER
  example: 'Failed to download resource { { hdfs://ns/user/etl/job.jar, 1, FILE, null },pending}'
- id: yarn-download-frame
  pattern: 'yarn\.util\.FSDownload\.(?:call|copy|verifyAndCopy)\('
  said-by: YARN
  statuses: [-1000]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: *not-localized
  advice: *localization
  retry: NEVER
  example: at org.apache.hadoop.yarn.util.FSDownload.call(FSDownload.java:411)
- id: yarn-resource-changed
  pattern: 'Resource (\S+) changed on src filesystem'
  said-by: YARN
  statuses: [-1000]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: $1 was changed after the job was submitted.'
  advice: Submit the job again. Give each release of a shared file a new name, so that running jobs keep theirs.
  retry: SAME
  example: Resource hdfs://ns/lib/job.jar changed on src filesystem (expected 1, was 2
- id: yarn-resource-missing
  pattern: 'File (?:does not exist: (\S+)|(\S+) does not exist)'
  said-by: YARN
  statuses: [-1000]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its file $1$2 does not exist.'
  advice: >-
    A file: path exists only on the machine that submitted the job, so check that its HADOOP_CONF_DIR sets fs.defaultFS.
    If a staging folder is gone, an earlier attempt removed it, and that attempt's error is the real one.
  retry: NEVER
  example: File file:/home/etl/.sparkStaging/pyspark.zip does not exist
- id: yarn-localizer-failed
  pattern: Localizer failed
  said-by: YARN
  means: ENDED
  shows-end: NEVER
  example: Localizer failed
- id: yarn-start-refused
  pattern: 'Container launch failed for|Error launching appattempt'
  said-by: MASTER
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: '{Who} never started: its NodeManager refused it, or could not be reached.{error}'
  audience: ADMIN
  advice: >-
    Check that the node's name, as yarn node -list shows it, resolves on every machine, and that its NodeManager's port
    can be reached.
  retry: SAME
  example: 'Container launch failed for it : java.net.ConnectException: Connection refused'
- id: yarn-aux-service-missing
  pattern: 'The auxService:(\S+) does not exist'
  said-by: MASTER
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: it needs the service $1, which its NodeManager does not run.'
  audience: ADMIN
  setting: yarn.nodemanager.aux-services
  advice: Add $1 to yarn.nodemanager.aux-services on every node, and restart the NodeManagers.
  advice-spark: Or turn off spark.shuffle.service.enabled, and use spark.dynamicAllocation.shuffleTracking.enabled.
  retry: NEVER
  example: 'InvalidAuxServiceException: The auxService:mapreduce_shuffle does not exist'
- id: yarn-container-token-expired
  pattern: 'Unauthorized request to start container\.\s*This token is expired'
  said-by: MASTER
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its token had expired by the NodeManager''s clock.'
  audience: ADMIN
  advice: Compare the output of date on the node and on the ResourceManager, and keep their clocks in step with NTP.
  retry: SAME
  example: Unauthorized request to start container. This token is expired. current time is 2 found 1
- id: yarn-launch-script-broken
  pattern: >-
    launch_container\.sh: line \d+: [^\n]*?(bad substitution|syntax error|not a valid identifier|unexpected
    EOF|Permission denied|Argument list too long)
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its launch script failed with "$1".'
  advice: >-
    Correct the variable or the option on that line of the script. The usual faults are an unescaped quote, and an unset
    ${hdp.version}, which -Dhdp.version in the JVM options sets.
  retry: NEVER
  example: '/data/launch_container.sh: line 22: $PWD:/usr/hdp/${hdp.version}/lib: bad substitution'
- id: yarn-status-not-launched
  statuses: [-1]
  unless: [executor-ran-the-job]
  rank: STATUS
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: The NodeManager could not launch {who} (exit status -1).{error}
  audience: ADMIN
  advice: On its node, search the NodeManager's log for {container}. The reason follows "Failed to launch container".
  retry: NEVER
  example: 'Exit status: -1'

# Someone asked for its end.
- id: yarn-stopped-by-master
  pattern: 'killed by the ApplicationMaster|Container released by application'
  said-by: YARN
  statuses: [-105]
  clue: STOP_WITHOUT_REASON
  shows-end: ALWAYS
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: &stopped Its application stopped or released this {noun}.
  retry: SAME
  example: [Container killed by the ApplicationMaster., Container released by application]
- id: yarn-stop-requested
  pattern: 'Stopping container with container Id|OPERATION=Stop Container Request'
  said-by: YARN
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: *stopped
  retry: SAME
  example: 'Stopping container with container Id:'
- id: yarn-status-stopped-by-master
  statuses: [-105]
  rank: STOPPED
  cause: STOPPED_BY_APPLICATION
  killer: APPLICATION
  summary: *stopped
  retry: SAME
  example: 'Exit status: -105'
- id: yarn-stopped-by-resourcemanager
  pattern: >-
    Killed by ResourceManager|killed on application-finish event|Container of a completed application|expired since it
    was unused
  said-by: YARN
  statuses: [-106, -107]
  shows-end: ALWAYS
  rank: STOPPED
  cause: STOPPED_BY_RESOURCEMANAGER
  killer: RESOURCEMANAGER
  summary: &ordered >-
    The ResourceManager ordered this {noun} to stop. A node can't tell whether it was released, was preempted, or its
    application ended.
  retry: SAME
  example: [Container Killed by ResourceManager, Container of a completed application]
- id: yarn-status-stopped-by-resourcemanager
  statuses: [-106, -107]
  rank: STOPPED
  cause: STOPPED_BY_RESOURCEMANAGER
  killer: RESOURCEMANAGER
  summary: *ordered
  retry: SAME
  example: 'Exit status: -106'
- id: yarn-application-killed
  pattern: 'Application (?:application_\S+ was )?killed by user|Kill job job_\S+ received from|Application is killed by ResourceManager as it has exceeded the lifetime'
  said-by: YARN
  shows-end: ALWAYS
  rank: STOPPED
  cause: STOPPED_BY_RESOURCEMANAGER
  killer: RESOURCEMANAGER
  summary: This {noun} was stopped because its application was killed.
  retry: NEVER
  example: Application application_1700000000000_0001 was killed by user etl at 192.0.2.7
- id: yarn-master-did-not-unregister
  pattern: 'exited with exitCode: 0\b'
  said-by: MASTER
  shows-end: ALWAYS
  rank: FAILED
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: >-
    {Who} exited with status 0 without telling the ResourceManager that it had finished, which counts as a failure.
  advice: Let the main method return, rather than call System.exit(0).
  advice-spark: Also remove any .master("local") or setMaster from the code.
  advice-other: For Spark, also remove any .master("local") or setMaster from the code.
  retry: NEVER
  example: 'exited with  exitCode: 0'
- id: yarn-request-too-large
  pattern: 'InvalidResourceRequestException: Invalid resource request|capability required is more than the supported max container capability'
  unless: [yarn-request-too-many-cores]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job asked for larger containers than the cluster or its queue allows.{error}
  advice: >-
    Ask for less memory, unless the admin raises yarn.scheduler.maximum-allocation-mb and
    yarn.nodemanager.resource.memory-mb.
  advice-spark: The job sets it with spark.executor.memory or spark.driver.memory.
  advice-flink: The job sets it with taskmanager.memory.process.size or jobmanager.memory.process.size.
  advice-hive: The job sets it with hive.tez.container.size or tez.am.resource.memory.mb.
  advice-mapreduce: >-
    The job sets it with mapreduce.map.memory.mb, mapreduce.reduce.memory.mb or yarn.app.mapreduce.am.resource.mb.
  advice-tez: The job sets it with tez.task.resource.memory.mb or tez.am.resource.memory.mb.
  retry: NEVER
  example: 'InvalidResourceRequestException: Invalid resource request, requested memory > max configured'
- id: yarn-request-too-many-cores
  pattern: >-
    requested virtual cores < 0|[rR]equested resource type=\[vcores\]|exceeds the maximum number of virtual cores
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job asked for more cores in a container than the cluster or its queue allows.{error}
  advice: >-
    Ask for fewer, unless the admin raises yarn.scheduler.maximum-allocation-vcores and
    yarn.nodemanager.resource.cpu-vcores.
  advice-spark: The job sets them with spark.executor.cores.
  advice-flink: The job sets them with yarn.containers.vcores, or else taskmanager.numberOfTaskSlots.
  advice-hive: The job sets them with hive.tez.cpu.vcores.
  advice-mapreduce: The job sets them with mapreduce.map.cpu.vcores and mapreduce.reduce.cpu.vcores.
  retry: NEVER
  example: 'InvalidResourceRequestException: Invalid resource request, requested virtual cores < 0, or requested virtual cores > max configured'
- id: yarn-queue-refused
  pattern: >-
    to unknown queue|to non-leaf queue|cannot submit applications to queue|does not have permission to submit|cannot
    accept submission of application|rejected by queue placement policy
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The ResourceManager refused the job's queue.{error}
  advice: >-
    If the queue is full, wait, or ask the admin about yarn.scheduler.capacity.maximum-applications. Otherwise choose a
    leaf queue that you may use: mapred queue -showacls lists them.
  advice-spark: Set it with --queue or spark.yarn.queue.
  advice-flink: Set it with yarn.application.queue.
  advice-hive: Set it with tez.queue.name, or on MapReduce with mapreduce.job.queuename.
  advice-mapreduce: Set it with mapreduce.job.queuename.
  advice-tez: Set it with tez.queue.name.
  advice-other: For MapReduce, set it with mapreduce.job.queuename.
  retry: NEVER
  example: 'YarnException: Failed to submit application to YARN : Application submitted by user etl to unknown queue: nightly'
- id: skein-application-failed
  pattern: 'Shutting down: (?:Exception in submitted dask application|Failure in service|Application driver failed)'
  means: CHILD_FAILED
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} ended its application, because a program that it ran had failed.{error}'
  advice: 'That program has its own log: yarn logs -applicationId {application}'
  retry: NEVER
  example: 'Shutting down: Failure in service dask.worker, see logs for more information.'
- id: yarn-status-lost
  statuses: [154]
  rank: STATUS
  cause: UNKNOWN
  confidence: UNSURE
  summary: >-
    {Who} ended while its NodeManager was down, and left no exit status. YARN uses 154 for that: it is not a signal.
  advice: 'The end of its logs may show why it ended: {logs}'
  retry: SAME
  example: 'Exit status: 154'

# Reports that give no reason, and the facts in them.
- id: yarn-container-ended
  pattern: >-
    Container (?:[Kk]illed|exited with|released|expired)|Exception from container-launch|Killed by external
    signal|Exit (?:status|code): -?[1-9]
  said-by: YARN
  means: ENDED
  shows-end: ALWAYS
  example: Exception from container-launch.
- id: yarn-container-state-ended
  pattern: 'to KILLING|EXITED_WITH_FAILURE'
  said-by: YARN
  means: ENDED
  example: transitioned from RUNNING to EXITED_WITH_FAILURE
- id: yarn-exit-status
  # container-executor's "Nonzero exit code" and the status of Spark's Python program are not the container's.
  pattern: >-
    (?i)application exited with status|(?:exit ?|exited with )(?:status|code)(?:=-?\d{1,3}, error message|(?: from
    container \S{1,80})?(?: is)?[\s:=(]{1,4}(?P<status>-?\d{1,4})\b)
  said-by: YARN
  example: ['exited with  exitCode: -104', 'Exit code from container container_1_0001_01_000002 is : 143']
- id: yarn-container-pid
  pattern: '\[pid=(?P<pid>\d{1,9}),'
  said-by: YARN
  example: Container [pid=7,containerID=
- id: yarn-diagnostics-time
  pattern: '\[(?P<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)[.\d]{0,4}(?:\] ?Container|\]Exception|\]Killed)'
  said-by: YARN
  example: '[2026-05-02 12:00:01.000]Container'
- id: yarn-attempt-failed
  # The ResourceManager says this only of an ApplicationMaster.
  pattern: 'Failing this attempt|Failing the application'
  role: APPLICATION_MASTER
  example: Failing this attempt. Failing the application.
- id: yarn-container-id
  # So that a line which names a container is never passed over as routine.
  pattern: container_
  said-by: YARN
  example: container_e17_1700000000000_0001_01_000002
- id: yarn-measurement
  # The monitor logs each live container's use, in the same words as when it kills.
  pattern: ' usage of ProcessTree '
  said-by: YARN
  means: ROUTINE
  example: 'Memory usage of ProcessTree 7 for container-id it: 1 GB of 2 GB physical memory used; 1 GB of 4 GB virtual memory used'
- id: yarn-status-of-the-living
  # A live container's status is a placeholder, and recovery replays finished ones with a wrong one.
  pattern: '(?i)state[:=] ?(?:RUNNING|NEW|SCHEDULED)\b|Recovering container|, and exit status: -1000'
  said-by: YARN
  means: ROUTINE
  example:
    - 'State: RUNNING, Diagnostics: , ExitStatus: -1000'
    - 'with final state: FINISHING, and exit status: -1000'

# Daemons, whose own errors are no container's.
- id: yarn-daemon-logger
  pattern: >-
    yarn\.server\.|\b(?:ContainersMonitorImpl|ContainerImpl|ContainerLaunch|ContainerManagerImpl|NodeStatusUpdaterImpl|NMAuditLogger|(?:Default|Linux)?ContainerExecutor|ResourceLocalizationService|RMAppImpl|RMAppAttemptImpl|RMContainerImpl|NodeManager)\b
  said-by: LOGGER
  means: DAEMON
  example: '2026-05-02 12:00:00,000 INFO org.apache.hadoop.yarn.server.nodemanager.NodeManager: started'
- id: hadoop-daemon-logger
  pattern: >-
    hdfs\.(?:qjournal\.)?server\.|\b(?:namenode|datanode|regionserver)\.\w+:|\b(?:NameNode|SecondaryNameNode|DataNode|JournalNode|DFSZKFailoverController|JobHistoryServer|HistoryServer|HMaster|HRegionServer|QuorumPeerMain)\b|deploy\.(?:master\.Master|worker\.Worker)\b
  said-by: LOGGER
  means: DAEMON
  example: '2026-05-02 12:00:00,000 INFO org.apache.hadoop.hdfs.server.datanode.DataNode: started'
- id: yarn-distributed-shell-command
  pattern: 'distributedshell\.ApplicationMaster\b'
  said-by: COMMAND
  role: APPLICATION_MASTER
  example: java org.apache.hadoop.yarn.applications.distributedshell.ApplicationMaster
