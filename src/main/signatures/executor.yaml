# What container-executor and Docker say. Their own failures come as ordinary exit statuses, which a job can have too.

- id: executor-ran-the-job
  # The binary's last step before the job's script, and what it says only of a Docker container that ran.
  pattern: >-
    Launching container\.\.\.|pid from docker inspect: [1-9]|Waiting for docker container to finish|Exit code from
    docker inspect:
  said-by: YARN
  shows-end: NEVER
  example: Launching container...
- id: executor-misread-own-status
  pattern: 'Launching container\.\.\.'
  said-by: YARN
  statuses: [-1]
  shows-end: NEVER
  rank: STATUS
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: >-
    {Who} ran, and exited with status 22 or 24. The NodeManager takes those for a broken container-executor.{error}
  advice: Have the job exit with another status, since these make the node unhealthy.
  look-in: its stderr
  retry: NEVER
  example: Launching container...

# The user.
- id: executor-user-banned
  pattern: 'Requested user (\S+) is banned'
  said-by: YARN
  statuses: [255, -1000]
  unless: [executor-ran-the-job]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor refuses to run anything as $1.'
  audience: ADMIN
  setting: banned.users
  advice: Take $1 out of banned.users in container-executor.cfg, or submit as another user.
  retry: NEVER
  example: Requested user hdfs is banned
- id: executor-user-below-minimum
  pattern: 'Requested user (\S+) is not whitelisted and has id (\d+)'
  said-by: YARN
  statuses: [255, -1000]
  unless: [executor-ran-the-job]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor refuses $1, whose user id of $2 is below its minimum.'
  audience: ADMIN
  setting: min.user.id
  advice: In container-executor.cfg, lower min.user.id to $2, or add $1 to allowed.system.users.
  retry: NEVER
  example: Requested user etl is not whitelisted and has id 400,which is below the minimum allowed 1000
- id: executor-user-unknown
  pattern: '(?:user is \S+|output:)\s(?:[^\n]*: )?User (\S+) not found'
  said-by: YARN
  statuses: [255, -1000]
  unless: [executor-ran-the-job]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its node has no user $1.'
  audience: ADMIN
  advice: Run id $1 on the node. Create the account on every node, or fix their connection to the directory service.
  retry: NEVER
  example: "main : requested yarn user is etl\nUser etl not found"
- id: executor-user-root
  pattern: 'Running as root is not allowed'
  said-by: YARN
  statuses: [255, -1000]
  unless: [executor-ran-the-job]
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor runs nothing as root.'
  audience: ADMIN
  advice: 'Have the job submitted as another user.'
  retry: NEVER
  example: "Running as root is not allowed"

# The node.
- id: executor-misconfigured
  pattern: >-
    ((?:File \S+ must (?:not be world or group writable|be owned by root)|The container-executor binary should|Invalid permissions on container-executor|Can't get group information for)[^\n]*)
  said-by: YARN
  statuses: [-1, 22, 24, -1000]
  unless: [executor-ran-the-job]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor is not set up correctly. $1'
  audience: ADMIN
  advice: >-
    The binary must belong to root and the NodeManager's group, with mode 6050. Only root may be able to write
    container-executor.cfg and the folders above it. Then restart the NodeManager, which has marked itself unhealthy.
  retry: NEVER
  example: "File /etc/hadoop/container-executor.cfg must not be world or group writable, but is 666"
- id: executor-usercache-refused
  pattern: 'Can''t create directory (\S+/usercache/[^/\s]+)\S* - Permission denied'
  said-by: YARN
  statuses: [7, 20, 26, 27, 29, 33, 34, 35, 36, 37, 255, -1, -1000]
  unless: [executor-ran-the-job]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its user was denied permission to write in $1.'
  audience: ADMIN
  advice: >-
    On its node, remove $1 while that user has no containers there, and YARN will create it again. It usually has the
    wrong owner after a change of container executor, Kerberos or user ids.
  retry: NEVER
  example: "Can't create directory /data/usercache/etl/appcache/a - Permission denied"
- id: executor-cgroup-failed
  pattern: >-
    ((?:ResourceHandlerChain\.preStart\(\) failed|Failed to create cgroup at|Can't open file /\S*cgroup)[^\n]*)
  said-by: YARN
  statuses: [-1, 27]
  unless: [executor-ran-the-job]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: it could not be put in its cgroup. $1'
  audience: ADMIN
  advice: >-
    On its node, check that the cgroup named in yarn.nodemanager.linux-container-executor.cgroups.hierarchy exists for
    each controller, and belongs to the NodeManager's user. A reboot or systemd may have removed it.
  retry: NEVER
  example: "ResourceHandlerChain.preStart() failed!"
- id: executor-step-failed
  pattern: >-
    (?:requested yarn user is \S+|Writing to tmp file \S+|(?:code file|script paths|pid file|task files|local dirs)\.\.\.)\s((?:Can't|Cannot|Could|Failed|Unable|Invalid|Path|Permission|Directory|Error in|Error (?:check|open|writ)ing)\b[^\n]*)
  said-by: YARN
  statuses: [7, 20, 26, 27, 29, 33, 34, 35, 36, 37, 255, -1, -1000]
  unless: [executor-ran-the-job, executor-usercache-refused, executor-cgroup-failed, docker-daemon-error]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor failed. $1'
  audience: ADMIN
  advice: >-
    On its node, fix what the message names, and check the owners and modes of the folders in
    yarn.nodemanager.local-dirs and yarn.nodemanager.log-dirs.
  retry: NEVER
  example: "Writing pid file...\nCan't open file /data/a.pid.tmp as node manager - Permission denied"
- id: executor-began
  # Releases before 2.8 print no steps, so there a missing last step shows nothing.
  pattern: 'Getting exit code file\.\.\.|Creating script paths\.\.\.|Nonzero exit code=-1,'
  said-by: YARN
  shows-end: NEVER
  example: Getting exit code file...
- id: executor-error-output
  pattern: 'Shell error output: ([^\n]+)'
  said-by: YARN
  statuses: [7, 20, 26, 27, 29, 33, 34, 35, 36, 37, 255, -1, -1000]
  with: [executor-began]
  unless: [executor-ran-the-job, docker-image-missing, docker-daemon-error]
  confidence: LIKELY
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor failed. $1'
  audience: ADMIN
  advice: >-
    On its node, fix what the message names, and check the owners and modes of the folders in
    yarn.nodemanager.local-dirs and yarn.nodemanager.log-dirs.
  retry: NEVER
  example: "Shell error output: Could not create local files and directories\nShell output: Getting exit code file..."
- id: executor-stopped-early
  pattern: 'Getting exit code file\.\.\.|Creating script paths\.\.\.'
  said-by: YARN
  statuses: [7, 20, 26, 27, 29, 33, 34, 35, 36, 37]
  unless: [executor-ran-the-job, executor-error-output]
  confidence: LIKELY
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor failed with {status} before it ran the job.'
  audience: ADMIN
  advice: 'On its node, search the NodeManager''s log for {container}. The reason follows "Shell output".'
  retry: NEVER
  example: "Creating script paths..."
