# What Docker and container-executor's Docker code say. In entry-point mode, Docker's own errors are in stderr.txt.
- id: docker-image-pulled
  pattern: Downloaded newer image for
  example: 'Status: Downloaded newer image for etl/spark:3.5'
- id: docker-image-missing
  pattern: 'Unable to find image ''([^''\s]+)''(?: locally\s[^\n]*Error[^\n]*)?'
  statuses: [7, 29]
  unless: [executor-ran-the-job, docker-image-pulled]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: Docker could not get the image $1.'
  audience: ADMIN
  advice: >-
    On its node, try docker pull $1. Check the image's name in YARN_CONTAINER_RUNTIME_DOCKER_IMAGE, and the node's login
    to the registry.
  retry: NEVER
  example: "Unable to find image 'etl/spark:3.5' locally"
- id: docker-image-untrusted
  # An untrusted image runs without its mounts, so bash can't find the launch script, and exits 127.
  pattern: 'image: (\S+) is not trusted'
  said-by: YARN
  statuses: [7, 29, 127]
  unless: [docker-image-missing, docker-daemon-error]
  setting: docker.trusted.registries
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: the image $1 is not from a trusted registry, so it ran without its mounts.'
  audience: ADMIN
  advice: >-
    Add the image's registry to docker.trusted.registries in container-executor.cfg, or use an image from a trusted one.
  retry: NEVER
  example: "image: etl/spark:3.5 is not trusted."
- id: docker-mount-refused
  pattern: '(?:Invalid docker (?:r[ow] )?mount |does not allow (?:docker )?mount (?:src=)?)''([^''\n]+)'''
  said-by: YARN
  statuses: [29]
  unless: [executor-ran-the-job]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor does not allow the mount $1.'
  audience: ADMIN
  advice: >-
    In container-executor.cfg, add its folder to docker.allowed.ro-mounts or docker.allowed.rw-mounts. Or take it out of
    YARN_CONTAINER_RUNTIME_DOCKER_MOUNTS.
  retry: NEVER
  example:
    - Invalid docker mount '/etc:/etc:rw', realpath=/etc
    - Configuration does not allow mount src='/srv/registry', dest='/data'
- id: docker-command-refused
  pattern: 'Error constructing docker command, docker error code=-?\d+, error message=''([^''\n]*)'''
  said-by: YARN
  statuses: [29]
  unless: [executor-ran-the-job, docker-mount-refused]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: container-executor refused its Docker command: $1.'
  audience: ADMIN
  advice: >-
    Allow what the job asks for in the [docker] section of container-executor.cfg, such as docker.allowed.networks,
    docker.allowed.capabilities or docker.privileged-containers.enabled. Or have the job's owner drop it.
  retry: NEVER
  example: "Error constructing docker command, docker error code=4, error message='Privileged containers are disabled'"
- id: docker-daemon-error
  pattern: '(Error response from daemon: [^\n]+|Cannot connect to the Docker daemon[^\n]*)'
  statuses: [7, 29]
  unless: [executor-ran-the-job, docker-image-lacks-program]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: Docker could not run it. $1'
  audience: ADMIN
  advice: 'On its node, run docker info, and read Docker''s log: journalctl -u docker'
  retry: NEVER
  example:
    - 'docker: Error response from daemon: OCI runtime create failed.'
    - "Unable to find image 'etl:9' locally\nStatus: Downloaded newer image for etl:9\ndocker: Error response from daemon: no space."
- id: docker-image-lacks-program
  pattern: 'exec: \\?"([^"\\\s]+)\\?": (executable file not found|stat )'
  statuses: [7, 29, 126, 127]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: its Docker image has no $1.'
  advice: Use an image that has it. YARN's launch script needs bash and GNU find, and a JVM job needs Java at JAVA_HOME.
  retry: NEVER
  example: 'docker: Error response from daemon: runc create failed: exec: "bash": executable file not found in $PATH: unknown.'
- id: docker-image-lacks-find
  pattern: 'find: unrecognized: -ls|line \d+: find: command not found'
  shows-end: ALWAYS
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: YARN''s launch script needs GNU find, which its Docker image lacks.'
  advice: >-
    Install findutils in the image, or ask the admin to set yarn.nodemanager.log-container-debug-info.enabled=false.
  retry: NEVER
  example: 'find: unrecognized: -ls'
- id: docker-network-refused
  pattern: 'Disallowed network: ?''([^''\s]+)'' specified'
  said-by: YARN
  statuses: [-1]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: the NodeManager does not allow the Docker network $1.'
  advice: >-
    Choose an allowed one with YARN_CONTAINER_RUNTIME_DOCKER_CONTAINER_NETWORK, or ask the admin to add $1 to
    yarn.nodemanager.runtime.linux.docker.allowed-container-networks.
  retry: NEVER
  example: 'Exception message: Disallowed network:  ''bridge'' specified. Allowed networks: are [host, none]'
- id: docker-runtime-refused
  pattern: >-
    (Invalid mount[^\n]*|Unable to parse user mount list[^\n]*|Privileged container being requested
    but[^\n]*|YARN_CONTAINER_RUNTIME_DOCKER_IMAGE not set[^\n]*|Image name '[^\n]*doesn't match[^\n]*|Requested runtime
    not allowed[^\n]*)
  said-by: YARN
  statuses: [-1]
  shows-end: NEVER
  rank: LAUNCH
  cause: LAUNCH_FAILURE
  summary: '{Who} never started: the NodeManager refused its Docker settings. $1'
  advice: >-
    Correct the job's YARN_CONTAINER_RUNTIME_ variables, or ask the admin to allow them under
    yarn.nodemanager.runtime.linux.
  retry: NEVER
  example: 'Exception message: Privileged container being requested but privileged containers are not enabled on this cluster'
- id: docker-container
  pattern: 'Docker inspect|docker inspect|Launching docker container'
  clue: DOCKER
  example: 'Docker inspect command: /usr/bin/docker inspect'
