# What the JVM, its launcher and common Java libraries say.

# MapReduce drops an error's class, and leaves "Error: Java heap space" or "exited : Java heap space".
- id: jvm-heap-space
  pattern: '(?:Error\)?:?|Exception\)?:|exited :) ?(?:Java heap space|Requested array size exceeds)'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_HEAP_OOM
  killer: SELF
  summary: '{Who} ran out of Java heap{heap}.'
  retry: ADVISED
  example: ['java.lang.OutOfMemoryError: Java heap space', 'Error: Requested array size exceeds VM limit']
- id: jvm-array-too-large
  pattern: 'OutOfMemoryError: Required array (?:length|size)'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_HEAP_OOM
  killer: SELF
  summary: '{Who} needed an array of more than 2 GiB, which no JVM can make.'
  advice: A larger heap will not help. Split the record, partition or result that is being held in one piece.
  advice-spark: More partitions, with repartition() or spark.sql.shuffle.partitions, make each smaller.
  retry: NEVER
  example: 'java.lang.OutOfMemoryError: Required array length 2147483639 + 9 is too large'
- id: jvm-gc-overhead
  pattern: '(?:Error\)?:?|Exception\)?:|exited :) ?GC overhead limit exceeded'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_GC_OVERHEAD
  killer: SELF
  summary: '{Who} ran out of Java heap{heap}: the JVM spent nearly all its time collecting garbage.'
  retry: ADVISED
  example: 'java.lang.OutOfMemoryError: GC overhead limit exceeded'
- id: jvm-direct-memory
  pattern: >-
    (?:Error\)?:?|Exception\)?:|exited :) ?Direct buffer memory|bytes of direct buffer memory|OutOfDirectMemoryError|failed to
    allocate \d+ byte\(s\) of direct memory
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_DIRECT_MEMORY_OOM
  killer: SELF
  summary: '{Who} ran out of direct (off-heap) buffer memory.'
  retry: ADVISED
  example:
    - 'java.lang.OutOfMemoryError: Direct buffer memory'
    - 'java.lang.OutOfMemoryError: Cannot reserve 4 bytes of direct buffer memory'
    - 'io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16777216 byte(s) of direct memory'
- id: jvm-metaspace
  pattern: '(?:Error\)?:?|Exception\)?:|exited :) ?(?:Metaspace|Compressed class space|PermGen space)'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_METASPACE_OOM
  killer: SELF
  summary: '{Who} ran out of metaspace, the memory that holds classes.'
  retry: ADVISED
  example: ['java.lang.OutOfMemoryError: Metaspace', 'java.lang.OutOfMemoryError: PermGen space']
- id: jvm-thread-limit
  pattern: >-
    (?:Error\)?:?|Exception\)?:|exited :) ?[Uu]nable to create (?:new )?native thread|insufficient memory for the Java
    Runtime(?s:.{0,40})Cannot create (?:worker )?(?:GC|VM) thread
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_THREAD_LIMIT
  killer: SELF
  summary: '{Who} could not start another thread.'
  advice: >-
    Take a thread dump (jstack PID) to see whether the job leaks threads. If it needs them all, ask the admin to raise
    the user's ulimit -u (nproc in limits.conf) or the cgroup's pids.max.
  retry: NEVER
  example:
    - 'java.lang.OutOfMemoryError: unable to create new native thread'
    - "# There is insufficient memory for the Java Runtime Environment to continue.\n# Cannot create GC thread."
- id: jvm-native-memory
  pattern: >-
    insufficient memory for the Java Runtime|Native memory allocation \(|Error\)?: ?Map failed|OutOfMemoryError(?:: Unable to allocate \d+ bytes|[^\n]*\sat \S+Unsafe\.allocateMemory)|os::commit_memory[^\n]*?failed
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_NATIVE_OOM
  killer: SELF
  summary: '{Who} could not get native memory from the operating system.'
  audience: ADMIN
  advice: &node-memory >-
    On its node, check free -m, vm.overcommit_memory, vm.max_map_count and the user's ulimit -v. A larger heap (-Xmx)
    makes this worse, and so does a yarn.nodemanager.resource.memory-mb above the node's free RAM.
  retry: SAME
  example:
    - '# There is insufficient memory for the Java Runtime Environment to continue.'
    - "VM warning: INFO: os::commit_memory(0x5c0000000, 716177408, 0) failed; error='Cannot allocate memory'"
- id: jvm-no-room-for-heap
  pattern: 'Could not (?:reserve enough space for|allocate (?:compressed class space|metaspace))'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_NATIVE_OOM
  confidence: LIKELY
  summary: '{Who} never started: the operating system would not give its JVM the address space that it asked for.'
  advice: Check the unit of -Xmx, which must fit the node. If it does, ask the admin about the user's ulimit -v.
  retry: NEVER
  example: "Error occurred during initialization of VM\nCould not reserve enough space for object heap"
- id: jvm-cannot-fork
  pattern: 'error=12, (?:Cannot allocate memory|Not enough space)'
  rank: RESOURCE
  cause: JVM_NATIVE_OOM
  confidence: LIKELY
  killer: SELF
  summary: '{Who} could not start a process, because the operating system refused the memory.'
  audience: ADMIN
  advice: *node-memory
  retry: SAME
  example: 'java.io.IOException: Cannot run program "bash": error=12, Cannot allocate memory'
- id: jvm-out-of-memory
  pattern: 'java\.lang\.OutOfMemoryError|Uncaught OutOfMemoryError'
  unless: [spark-execution-memory]
  shows-end: ALWAYS
  rank: CRASH
  cause: JVM_HEAP_OOM
  confidence: UNSURE
  killer: SELF
  summary: '{Who} ended with an OutOfMemoryError. The evidence doesn''t say which kind, but it is usually the heap.'
  retry: ADVISED
  example: java.lang.OutOfMemoryError
- id: jvm-halted-out-of-memory
  # The heap was too full to report the error, and the JVM may then hang until it is stopped.
  pattern: 'Halting due to Out Of Memory Error|OutOfMemoryError thrown from the UncaughtExceptionHandler'
  shows-end: ALWAYS
  rank: MEMORY
  cause: JVM_HEAP_OOM
  confidence: LIKELY
  killer: SELF
  summary: '{Who} had an OutOfMemoryError that it had no memory left to report, so its heap{heap} was probably full.'
  retry: ADVISED
  example: Halting due to Out Of Memory Error...
- id: jvm-oom-handler
  pattern: 'Executing /bin/sh -c "kill|Terminating due to java\.lang\.OutOfMemoryError'
  clue: OOM_HANDLER
  example: '#   Executing /bin/sh -c "kill 4242"...'

# Crashes.
- id: jvm-crash
  pattern: '(SIG[A-Z]+) \(0x\w+\) at pc='
  shows-end: ALWAYS
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: '{Who} crashed in native code ($1).'
  advice: &native-library >-
    Upgrade or remove the native library named under "Problematic frame", in stdout or the hs_err_pid file. If that is
    libjvm.so, try a newer JDK.
  retry: NEVER
  example: '#  SIGSEGV (0xb) at pc=0x00007f3a, pid=7, tid=9'
- id: jvm-fatal-error
  pattern: A fatal error has been detected by the Java Runtime
  unless: [jvm-crash]
  shows-end: ALWAYS
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: '{Who}''s JVM crashed with a fatal error.'
  advice: *native-library
  retry: NEVER
  example: '# A fatal error has been detected by the Java Runtime Environment:'
- id: jvm-problematic-frame
  pattern: 'Problematic frame: # \S+ ([^\n]{1,200})'
  clue: CRASH_FRAME
  example: "# Problematic frame:\n# C  [libsnappy.so+0x3a1]"

# It never started.
- id: jvm-main-class-missing
  # Also in the launcher's other languages.
  pattern: >-
    (?:Could not find or load main class|Could not find the main class|找不到或无法加载主类|Hauptklasse \S+ konnte nicht|charger
    la classe principale|cargado la clase principal|carregar a classe principal|メイン・クラス)
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: Java could not find its main class.'
  advice: The framework's jars are missing from the container's class path, or a stray space has split a JVM option.
  advice-spark: >-
    Check spark.yarn.jars or spark.yarn.archive, which must hold all of Spark's jars, and the extraJavaOptions settings.
  advice-flink: Export HADOOP_CLASSPATH before you submit, and check env.java.opts and yarn.provided.lib.dirs.
  advice-mapreduce: >-
    Set mapreduce.application.classpath, or HADOOP_MAPRED_HOME in yarn.app.mapreduce.am.env, mapreduce.map.env and
    mapreduce.reduce.env. Also check yarn.application.classpath.
  advice-tez: Point tez.lib.uris at Tez's tarball in HDFS, and check tez.use.cluster.hadoop-libs.
  advice-other: Check the class path in its command, and yarn.application.classpath.
  retry: NEVER
  example: ['Error: Could not find or load main class a.Main', '错误: 找不到或无法加载主类 a.Main']
- id: jvm-main-class-broken
  pattern: >-
    LauncherHelper\.(?:checkAndLoadMain|validateMainClass)|A JNI error has occurred|LinkageError occurred while loading main class|Unable to
    initialize main class
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: Java could not load its main class.{error}'
  advice: >-
    Add the jar that holds the class named in the error to the container's class path, or run it with the Java release
    that it was built for (JAVA_HOME).
  advice-spark: A Spark built without Hadoop needs SPARK_DIST_CLASSPATH. Also check spark.yarn.jars.
  advice-flink: Export HADOOP_CLASSPATH before you submit.
  advice-mapreduce: Check mapreduce.application.classpath and yarn.application.classpath.
  advice-tez: Check tez.lib.uris and tez.use.cluster.hadoop-libs.
  retry: NEVER
  example: "Error: Unable to initialize main class a.Main\nCaused by: java.lang.NoClassDefFoundError: org/slf4j/Logger"
- id: jvm-option-refused
  pattern: '(?:Unrecognized VM option|Improperly specified VM option|Unrecognized option:) ''?([^''\s]+)'
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its JVM does not accept the option $1.'
  advice: >-
    Correct or remove $1 in the job's JVM options. It may be meant for another Java release than the one in the nodes'
    JAVA_HOME.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  retry: NEVER
  example: ["Unrecognized VM option 'UseConcMarkSweepGC'", 'Unrecognized option: --add-opens=java.base/java.lang=ALL-UNNAMED']
- id: jvm-heap-size-refused
  pattern: >-
    Invalid (?:maximum|initial) heap size|Initial heap size set to a larger value than the maximum|Too small (?:initial|maximum)
    heap|Incompatible minimum and maximum heap sizes
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its JVM refused the heap size.'
  advice: Give -Xmx and -Xms a whole number and a unit, such as -Xmx1536m, with -Xms no larger than -Xmx.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  retry: NEVER
  example: ['Invalid initial heap size: -Xms2.5g', Initial heap size set to a larger value than the maximum heap size]
- id: jvm-collectors-conflict
  pattern: 'Conflicting collector combinations in option list|Multiple garbage collectors selected'
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its JVM options choose two garbage collectors.'
  advice: Keep one -XX:+Use...GC. The other may come from the cluster's default options.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  retry: NEVER
  example: Multiple garbage collectors selected
- id: jvm-jar-missing
  pattern: '(?:Unable to access jarfile|Invalid or corrupt jarfile|Error opening zip file or JAR manifest missing :) ?(\S*)'
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: Java could not open the jar $1.'
  advice: Ship $1 with the job, or install it on every node. A relative path is looked for in the container's folder.
  retry: NEVER
  example: 'Error: Unable to access jarfile job.jar'
- id: jvm-not-created
  pattern: 'Error occurred during initialization of|Could not create the Java Virtual Machine'
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: '{Who} never started: its JVM could not be created.'
  advice: Correct the option or the agent that the line beside this one names.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  look-in: its stdout and stderr
  retry: NEVER
  example: 'Error: Could not create the Java Virtual Machine.'
- id: jvm-java-missing
  pattern: 'JAVA_HOME is (?:not|incorrectly) set|bin/java: No such file'
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: it could not find Java.'
  audience: ADMIN
  advice: >-
    Set JAVA_HOME in the NodeManager's hadoop-env.sh, and keep it in yarn.nodemanager.env-whitelist. That folder must
    exist on every node, or in the Docker image if there is one.
  advice-spark: A job sets its own with spark.yarn.appMasterEnv.JAVA_HOME and spark.executorEnv.JAVA_HOME.
  advice-flink: A job sets its own with containerized.master.env.JAVA_HOME and containerized.taskmanager.env.JAVA_HOME.
  advice-mapreduce: A job sets its own in yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env.
  advice-tez: A job sets its own in tez.am.launch.env and tez.task.launch.env.
  retry: NEVER
  example: ['Error: JAVA_HOME is not set and could not be found.', '/bin/bash: /bin/java: No such file or directory']

# Errors of a known kind.
- id: jvm-stack-overflow
  pattern: 'java\.lang\.StackOverflowError'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed with a StackOverflowError.'
  advice: >-
    Look for the frames that repeat in its stack trace. If the recursion is meant to be that deep, add -Xss16m to its
    JVM options.
  advice-spark: >-
    The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions. A plan that grows in a loop
    can be cut with checkpoint().
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  retry: NEVER
  example: java.lang.StackOverflowError

# Any other error.
- id: jvm-uncaught-in-main
  pattern: Exception in thread "main"
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who}''s main thread ended in an exception.{error}'
  look-in: its stderr and stdout
  retry: NEVER
  example: 'Exception in thread "main" java.lang.IllegalStateException: no partition'
- id: jvm-fatal-message
  pattern: '(?:[\d\]] |^)\[?FATAL\]? (?:[^\n]{0,150}?(?:: | - )(?P<error>[^\n]+))?'
  shows-end: ALWAYS
  rank: UNCAUGHT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} logged a fatal error.{error}'
  look-in: its stderr and stdout
  retry: NEVER
  example: '2026-05-02 12:00:00,000 FATAL Job: giving up'
- id: any-error
  # Not ExitCodeException, which only repeats the status. It is searched for often, so its match is short.
  pattern: >-
    (?:(?:^|[^e\s]|[^d\W]e|[^o]de|[^C]ode)Exception|(?:^|\w)Error)(?:\)?:(?: |$)|$| at [a-z]{2,6}\.|\(message:)|FAILED:
    (?:Semantic|Parse|Hive|NullPointer)Exception|RemoteException\([a-z]
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} failed.{error}'
  look-in: its stderr and stdout
  retry: NEVER
  example:
    - 'java.lang.IllegalStateException: no partition'
    - 'KeyError: ''customer_id'''
    - 'FAILED: SemanticException no partition'

# Errors that end nothing.
- id: jvm-logging-setup
  pattern: '^(?:log4j:(?:ERROR|WARN)|SLF4J:|Picked up \w*JAVA\w*OPTIONS|(?:OpenJDK|Java HotSpot\(TM\)) 64-Bit Server VM warning: [Ii]gnoring)'
  means: SURVIVED
  example: "log4j:ERROR Could not instantiate class [a.Counter].\njava.lang.ClassNotFoundException: a.Counter"
- id: hadoop-will-retry
  pattern: >-
    Exception in createBlockOutputStream|DataStreamer Exception|DFSOutputStream ResponseProcessor exception|add to
    deadNodes and continue|I/O error constructing remote block reader|Trying to fail ?over|[Ww]ill retry|Failed to renew lease
  means: SURVIVED
  example: "Exception in createBlockOutputStream\njava.io.IOException: Bad connect ack"
- id: jvm-interrupted
  pattern: >-
    InterruptedException|InterruptedIOException|ClosedByInterruptException|Filesystem closed|Shutdown in progress|RejectedExecutionException|Container in shutdown
  means: AFTERMATH
  example: 'java.io.IOException: Filesystem closed'
