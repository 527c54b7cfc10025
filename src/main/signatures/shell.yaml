# What the shell and the operating system say, and what an exit status alone means.

# Disks.
- id: disk-full
  pattern: 'No space left on device|There is not enough space on the disk|Disk quota exceeded'
  rank: RESOURCE
  cause: DISK_FAILURE
  summary: '{Who} failed because a disk was full.{error}'
  audience: ADMIN
  advice: >-
    On its node, run df -h and df -i on /tmp and on the folders in yarn.nodemanager.local-dirs and
    yarn.nodemanager.log-dirs. Free some space, or add disks to those settings.
  advice-spark: >-
    If this job filled them, its owner can shuffle less data, or spread it over more executors. On YARN, spark.local.dir
    has no effect.
  advice-flink: Flink's io.tmp.dirs and RocksDB's files are in those folders too.
  advice-mapreduce: If this job filled them, its owner can set mapreduce.map.output.compress=true, or use more reducers.
  retry: SAME
  example: ['java.io.IOException: No space left on device', 'cp: error writing ''out'': No space left on device']
- id: disk-broken
  pattern: 'Read-only file system|Input/output error'
  rank: RESOURCE
  cause: DISK_FAILURE
  confidence: LIKELY
  summary: '{Who} failed on a disk that is broken or read-only.{error}'
  audience: ADMIN
  advice: On its node, look for disk errors in dmesg, and for read-only mounts with findmnt -O ro.
  retry: SAME
  example: 'java.io.IOException: Input/output error'

# It never started.
- id: shell-command-not-found
  pattern: '(\S+): (?:command not found|未找到命令)|(?:^(?:/usr)?/bin/(?:bash|sh|env):(?: line \d+:)?|\.sh: line \d+:) (\S+): No such file or directory'
  unless: [jvm-java-missing, docker-image-untrusted, docker-image-lacks-find]
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: the command $1$2 was not found.'
  advice: >-
    Install $1$2 on every node or ship it with the job, and give its full path. A container's PATH is not that of your
    login shell.
  retry: NEVER
  example: ['/bin/bash: python3: command not found', '/bin/bash: line 1: ./run.sh: No such file or directory']
- id: shell-not-executable
  pattern: '(\S+): (?:Permission denied|cannot execute|bad interpreter)'
  statuses: [126]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: $1 could not be run.'
  advice: Make it executable for the job's user, check its first line for a wrong path or CRLF, and check for a noexec mount.
  retry: NEVER
  example: '/bin/bash: ./run.sh: Permission denied'
- id: shell-shared-library-missing
  pattern: 'error while loading shared libraries: ([^\s:]+)'
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its program needs the library $1, which its node lacks.'
  advice: Install $1 on every node or ship it with the job, and put its folder in the container's LD_LIBRARY_PATH.
  retry: NEVER
  example: 'python: error while loading shared libraries: libpython3.so: cannot open shared object file'
- id: shell-status-not-found
  statuses: [127]
  unless: [docker-image-untrusted]
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: '{Who} exited with status 127, which means that a command was not found.'
  advice: 'Its stderr or prelaunch.err names the command. For a JVM, check JAVA_HOME on the node: {logs}'
  retry: NEVER
  example: 'Exit status: 127'
- id: shell-status-not-executable
  statuses: [126]
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  confidence: LIKELY
  summary: '{Who} exited with status 126, which means that a command could not be run.'
  advice: 'Its stderr or prelaunch.err names the file. Make it executable for the job''s user: {logs}'
  retry: NEVER
  example: 'Exit status: 126'
- id: shell-windows-line-ends
  pattern: '\\r'': (?:No such file|command not found)|\^M: bad interpreter'
  advises: [LAUNCH_FAILURE]
  advice: The script has Windows line ends (CRLF). Convert it with dos2unix.
  example: '/usr/bin/env: ''python\r'': No such file or directory'

# Errors of a known kind.
- id: os-program-missing
  pattern: 'Cannot run program "([^"]+)"(?s:.*?)error=(?:2|13),'
  unless: [python-interpreter-missing]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not run the program $1.{error}'
  advice: >-
    Install $1 on every node, or ship it with the job. A script must be executable, begin with a #! line and have no
    CRLF line ends.
  advice-spark: Pass it with --files.
  advice-oozie: Name it in a <file> element.
  advice-hive: Use ADD FILE.
  advice-mapreduce: Pass it with -files.
  retry: NEVER
  example: 'java.io.IOException: Cannot run program "Rscript": error=2, No such file or directory'
- id: os-permission-denied
  pattern: '\(Permission denied\)|\[Errno 13\] Permission denied|: Permission denied$'
  unless: [python-home-not-writable]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} was denied access to a file on its node.{error}'
  advice: Give the container's user access to that path on every node, or write within the container's own folder.
  retry: NEVER
  example: 'java.io.FileNotFoundException: /var/log/job.log (Permission denied)'
- id: os-too-many-files
  pattern: Too many open files
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} had too many open files.{error}'
  advice: >-
    Look in /proc/PID/fd for files or sockets that are never closed. If the job needs them all, ask the admin to raise
    the NodeManager's ulimit -n (nofile in limits.conf).
  advice-spark: Fewer spark.executor.cores also means fewer open files.
  advice-flink: With RocksDB, limit them with state.backend.rocksdb.files.open.
  retry: NEVER
  example: 'java.io.IOException: Too many open files'
- id: os-port-taken
  pattern: 'Address already in use|Cannot assign requested address'
  rank: REASON
  shows-end: NEVER
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not listen on an address that it needs.{error}'
  advice: >-
    Containers share their node's ports, so set the port to 0 or to a range, and don't name a host. A JMX or debug
    option often holds a fixed port.
  advice-spark: Check spark.port.maxRetries, spark.driver.bindAddress and SPARK_LOCAL_IP.
  advice-flink: Check rest.bind-port and rest.bind-address.
  retry: SAME
  example: 'java.net.BindException: Address already in use'

# Signals. 137 or 143 alone never proves a memory cause.
- id: shell-child-crashed
  pattern: >-
    (?:line \d{1,6}: (?P<pid>\d{1,9}) |^)(Aborted|Segmentation fault|Bus error|Illegal instruction|Floating point
    exception)(?: \(core dumped\)| \S*/|$)
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: '{Who} crashed in native code ($2).'
  advice: &native >-
    Upgrade or remove the native library at fault. For a JVM, it is named under "Problematic frame" in its stdout:
    {logs}
  retry: NEVER
  example: '/bin/bash: line 1: 4242 Aborted (core dumped) /usr/bin/job'
- id: native-abort
  pattern: >-
    (double free or corruption|(?:free|malloc|munmap_chunk)\(\): (?:invalid|corrupted|memory corruption)|corrupted double-linked
    list|stack smashing detected|terminate called (?:after|without))
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: '{Who}''s native code aborted ("$1").'
  advice: Upgrade or remove the native library that the backtrace beside this line names.
  retry: NEVER
  example: ['*** Error in `java'': double free or corruption (fasttop): 0x1 ***', terminate called without an active exception]
- id: shell-status-crashed
  statuses: [132, 134, 135, 136, 139]
  rank: CRASH
  cause: NATIVE_CRASH
  confidence: LIKELY
  killer: SELF
  summary: >-
    {Who} crashed in native code. Exit status {status} stands for a fatal signal, such as SIGABRT (134) or SIGSEGV
    (139).
  advice: *native
  retry: NEVER
  example: 'Exit status: 139'
- id: child-crashed
  pattern: '(?:failed with|exited with|returned non-zero exit|nonzero status of) (?:exit )?(?:code |status )?(?:13[49]|-(?:6|11))\b|Signals\.SIG(?:SEGV|ABRT|BUS|ILL)'
  rank: CHILD_KILLED
  cause: NATIVE_CRASH
  confidence: LIKELY
  killer: SELF
  summary: 'A process of {who} crashed in native code: its exit status stands for a fatal signal.'
  advice: >-
    Run that program alone on the same input, with core dumps turned on. Its last output may be in stderr: {logs}
  retry: NEVER
  example: 'PipeMapRed.waitOutputThreads(): subprocess failed with code 139'
- id: child-killed
  pattern: >-
    line \d{1,6}: (?P<pid>\d{1,9}) Killed\b|^Killed$|(?:failed with|exited with|returned non-zero exit|nonzero status
    of|finished with) (?:exit )?(?:code |status
    )?(?:137|-9)\b|\b(?:rc|RC|ret|retcode|returncode|exit_code|EXIT_CODE)=(?:137|-9)\b|exit code
    \[137\]|Signals\.SIGKILL|(?:killed by|terminated by|exited on|with) signal (?:9\b|SIGKILL)
  rank: CHILD_KILLED
  cause: UNEXPLAINED_SIGKILL
  confidence: UNSURE
  summary: A process of {who} got SIGKILL, and nothing shows who sent it.
  retry: SAME
  example:
    - 'run.sh: line 12: 4242 Killed python train.py'
    - 'SparkUserAppException: User application exited with 137'
    - '+ rc=137'
    - "CalledProcessError: Command 'train' died with <Signals.SIGKILL: 9>."
- id: child-terminated
  pattern: >-
    line \d{1,6}: (?P<pid>\d{1,9}) Terminated\b|(?:failed with|exited with|returned non-zero exit|nonzero status
    of|finished with) (?:exit )?(?:code |status
    )?(?:143|-15)\b|\b(?:rc|RC|ret|retcode|returncode|exit_code|EXIT_CODE)=(?:143|-15)\b|exit code
    \[143\]|Signals\.SIGTERM|(?:killed by|terminated by|exited on|with) signal (?:15\b|SIGTERM)
  rank: CHILD_KILLED
  cause: UNEXPLAINED_SIGTERM
  confidence: UNSURE
  summary: A process of {who} got SIGTERM, and nothing shows who sent it.
  retry: SAME
  example: ['run.sh: line 12: 4242 Terminated python train.py', 'subprocess failed with code 143']
- id: received-sigterm
  pattern: 'RECEIVED SIGNAL (?:TERM|15)'
  shows-end: ALWAYS
  rank: SIGNALLED
  cause: UNEXPLAINED_SIGTERM
  confidence: UNSURE
  summary: &sigterm '{Who} got SIGTERM, and nothing shows who sent it.'
  unless: [shell-status-sigkill]
  retry: SAME
  example: '26/05/02 12:00:09 ERROR SignalUtils: RECEIVED SIGNAL TERM'
- id: shell-status-sigkill
  statuses: [137]
  rank: SIGNALLED
  cause: UNEXPLAINED_SIGKILL
  confidence: UNSURE
  summary: '{Who} got SIGKILL, and nothing shows who sent it.'
  retry: SAME
  example: Container killed on request. Exit code is 137
- id: shell-status-sigterm
  statuses: [143]
  rank: SIGNALLED
  cause: UNEXPLAINED_SIGTERM
  confidence: UNSURE
  summary: *sigterm
  retry: SAME
  example: Container killed on request. Exit code is 143

# With neither a pattern nor statuses, a row fits any status that a program ends with by itself.
- id: shell-status-failed
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} exited with status {status}.{error}'
  look-in: the end of its stderr and stdout
  retry: NEVER
  example: 'Exit status: 3'
