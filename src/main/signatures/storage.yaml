# HDFS, object stores and file formats.

# HDFS.
- id: hdfs-quota-exceeded
  pattern: 'The (DiskSpace|NameSpace) quota (?:\(directories and files\) )?of (?:directory )?(\S+) is exceeded'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed because the $1 quota of $2 is exceeded in HDFS.'
  advice: >-
    See the quota with hdfs dfs -count -q -h. Delete files there and empty the trash, or ask the admin to raise it with
    hdfs dfsadmin -setSpaceQuota or -setQuota.
  retry: NEVER
  example: 'DSQuotaExceededException: The DiskSpace quota of /user/etl is exceeded: quota = 1 GB'
- id: hdfs-no-datanode
  pattern: 'could only be (?:replicated|written) to \d+ (?:nodes|of the)|Could not obtain block: '
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} found no DataNode that could serve or take a block.{error}'
  audience: ADMIN
  advice: >-
    Check the DataNodes' state and free space with hdfs dfsadmin -report, and the file with hdfs fsck. Busy DataNodes
    may need a higher dfs.datanode.max.transfer.threads. From another network, the job may need
    dfs.client.use.datanode.hostname=true.
  retry: SAME
  example: 'BlockMissingException: Could not obtain block: BP-1:blk_1 file=/data/part-0'
- id: hadoop-input-missing
  pattern: '(?:Input path|Path) does not exist: (\S*[^\s;.])|FileNotFoundException\)?: File (?:does not exist: (\S+)|(\S+) does not exist)'
  unless: [spark-file-changed, spark-shuffle-file-missing, hdfs-lease-lost, spark-event-log-missing]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The path $1$2$3 does not exist.{error}
  advice: >-
    Check the path, and that the job which writes it has run. A path without hdfs:// or file:// follows fs.defaultFS,
    and a local one must exist on every node.
  advice-spark: Ship a local file with --files.
  retry: NEVER
  example: 'InvalidInputException: Input path does not exist: hdfs://ns/data/2026-05-02'
- id: hadoop-output-exists
  pattern: 'Output directory (\S+) already exists'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed because its output folder $1 already exists.'
  advice: >-
    Remove the folder with hdfs dfs -rm -r, or write to another. If this was the job's second attempt, the first
    attempt's error is the real one.
  retry: NEVER
  example: 'FileAlreadyExistsException: Output directory hdfs://ns/out already exists'
- id: hdfs-safe-mode
  pattern: Name node is in safe mode
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: HDFS is in safe mode, and refuses writes.{error}
  audience: ADMIN
  advice: >-
    It leaves safe mode once the DataNodes have reported. If it doesn't, check the NameNode's disk and missing blocks,
    and then run: hdfs dfsadmin -safemode leave
  retry: SAME
  example: 'SafeModeException: Cannot create directory /tmp/out. Name node is in safe mode.'
- id: hdfs-standby
  pattern: is not supported in state standby
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job called a NameNode that is on standby.{error}
  advice: >-
    Use the nameservice's name (dfs.nameservices) in paths and in fs.defaultFS, not one NameNode's host. If both are on
    standby, see hdfs haadmin -getAllServiceState.
  retry: SAME
  example: 'StandbyException: Operation category READ is not supported in state standby'
- id: hdfs-lease-lost
  pattern: 'LeaseExpiredException|AlreadyBeingCreatedException|does not have any open files'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A file was deleted or taken over while it was being written.{error}
  advice: >-
    Make sure that no two jobs or tasks write the same path. If the job was already failing, its clean-up removed the
    file, and an earlier error is the real one.
  advice-spark: Code that writes files itself needs spark.speculation=false.
  advice-mapreduce: >-
    Code that writes files itself needs mapreduce.map.speculative=false and mapreduce.reduce.speculative=false.
  retry: SAME
  example: 'LeaseExpiredException: No lease on /out/_temporary/part-0 (inode 7): File does not exist.'
- id: hdfs-pipeline-failed
  pattern: 'Failed to replace a bad datanode|All datanodes \S* ?[^\n]{0,200}are bad'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A write to HDFS lost its DataNodes.{error}
  advice: >-
    Check them with hdfs dfsadmin -report, and check their ulimit -n and dfs.datanode.max.transfer.threads. With three
    DataNodes or fewer, set {hadoop}dfs.client.block.write.replace-datanode-on-failure.policy=NEVER.
  retry: SAME
  example: 'java.io.IOException: Failed to replace a bad datanode on the existing pipeline due to no more good datanodes'
- id: hdfs-close-timed-out
  pattern: Unable to close file because the last block
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The NameNode was too slow to confirm a file's last block.{error}
  advice: Raise {hadoop}dfs.client.block.write.locateFollowingBlock.retries, which is 5 by default.
  retry: SAME
  example: 'java.io.IOException: Unable to close file because the last block does not have enough number of replicas.'
- id: hdfs-file-still-open
  pattern: Cannot obtain block length for
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An input file was never closed by its writer.{error}
  advice: Find it with hdfs fsck -openforwrite, and close it with hdfs debug recoverLease -path.
  retry: NEVER
  example: 'java.io.IOException: Cannot obtain block length for LocatedBlock{BP-1:blk_1}'
- id: hdfs-directory-full
  pattern: directory item limit of
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A folder in HDFS has too many entries.{error}
  advice: Delete old entries there, or ask the admin to raise dfs.namenode.fs-limits.max-directory-items.
  retry: NEVER
  example: 'MaxDirectoryItemsExceededException: The directory item limit of /tmp/hive is exceeded: limit=1048576'
- id: hadoop-wrong-filesystem
  pattern: 'Wrong FS: '
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The code used one file system's client for a path on another.{error}
  advice: Get the client with path.getFileSystem(conf) rather than FileSystem.get(conf), or check fs.defaultFS.
  retry: NEVER
  example: 'java.lang.IllegalArgumentException: Wrong FS: s3a://lake/orders, expected: hdfs://ns'
- id: hadoop-filesystem-closed
  pattern: 'IOException: Filesystem closed'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The HDFS client, which all of a JVM's code shares, had been closed.{error}
  advice: >-
    Don't call close() on a FileSystem, or set {hadoop}fs.hdfs.impl.disable.cache=true. If the container was already
    shutting down, an earlier error is the real one.
  retry: NEVER
  example: 'java.io.IOException: Filesystem closed'
- id: hadoop-file-exists
  pattern: FileAlreadyExistsException
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A file to be written already exists.{error}
  advice: >-
    Remove it, or write to another path. A task's retry fails like this on what its first attempt left, so look for that
    attempt's error.
  retry: NEVER
  example: 'org.apache.hadoop.fs.FileAlreadyExistsException: /out/part-0 for client 192.0.2.7 already exists'
- id: hadoop-checksum-error
  pattern: 'ChecksumException: Checksum error'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A file doesn't match its checksum.{error}
  advice: >-
    If it is a local file that was edited, delete the hidden .crc file beside it. In HDFS, check it with hdfs fsck.
  retry: NEVER
  example: 'org.apache.hadoop.fs.ChecksumException: Checksum error: file:/data/orders.csv at 0'

# Object stores.
- id: cloud-access-denied
  pattern: 'Status Code: 403|AuthorizationPermissionMismatch|403 Forbidden|not authorized to perform this operation'
  unless: [s3-credentials-expired]
  rank: REASON
  shows-end: NEVER
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A cloud service denied {who} access.{error}
  advice: >-
    Check which credentials the job uses: for S3, {hadoop}fs.s3a.aws.credentials.provider and {hadoop}fs.s3a.access.key.
    Their IAM role and the bucket policy must allow the call, such as s3:ListBucket, s3:GetObject or s3:PutObject.
  retry: NEVER
  example: 'AmazonS3Exception: Access Denied (Service: Amazon S3; Status Code: 403; Error Code: AccessDenied)'
- id: s3-credentials-expired
  pattern: 'ExpiredToken|provided token has expired|security token included in the request is expired'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's temporary AWS credentials had expired.{error}
  advice: >-
    A fixed fs.s3a.session.token is never renewed. Set {hadoop}fs.s3a.aws.credentials.provider to one that renews
    itself, such as the instance's role or an assumed role (fs.s3a.assumed.role.arn).
  retry: NEVER
  example: 'AmazonS3Exception: The provided token has expired. (Service: Amazon S3; Status Code: 400; Error Code: ExpiredToken)'
- id: s3-no-credentials
  pattern: >-
    No AWS Credentials provided by|Unable to load (?:AWS )?credentials from|Unable to locate credentials|AWS Access Key
    ID and Secret Access Key must be specified
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} has no AWS credentials.{error}'
  advice: >-
    Give the nodes an IAM role, or set {hadoop}fs.s3a.access.key and {hadoop}fs.s3a.secret.key, and check
    {hadoop}fs.s3a.aws.credentials.provider. AWS_ACCESS_KEY_ID in your shell doesn't reach a container.
  retry: NEVER
  example: 'NoAuthWithAWSException: No AWS Credentials provided by SimpleAWSCredentialsProvider'
- id: s3-throttled
  pattern: 'Please reduce your request rate|Error Code: (?:503 )?Slow ?Down|AWSServiceThrottledException'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: S3 throttled the job's requests until its retries ran out.{error}
  advice: >-
    Write fewer, larger files, or run fewer tasks at once. To retry for longer, raise
    {hadoop}fs.s3a.retry.throttle.limit and {hadoop}fs.s3a.retry.throttle.interval, or on EMR fs.s3.maxRetries.
  retry: SAME
  example: 'AmazonS3Exception: Please reduce your request rate. (Service: Amazon S3; Status Code: 503; Error Code: SlowDown)'
- id: s3-pool-exhausted
  pattern: Timeout waiting for connection from pool
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: All of an HTTP client's connections were in use.{error}
  advice: >-
    For S3, raise {hadoop}fs.s3a.connection.maximum, or on EMR fs.s3.maxConnections. Also check that the code closes
    each stream that it opens.
  retry: SAME
  example: 'ConnectionPoolTimeoutException: Timeout waiting for connection from pool'
- id: s3-wrong-region
  pattern: >-
    Error Code: (?:400 Bad Request|PermanentRedirect|AuthorizationHeaderMalformed)|AWSRedirectException|Unable to
    (?:load|find a) region
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: S3 refused the request, often because it went to the wrong region.{error}
  advice: >-
    Set {hadoop}fs.s3a.endpoint and {hadoop}fs.s3a.endpoint.region to the bucket's. A store that only imitates S3 may
    need {hadoop}fs.s3a.path.style.access=true.
  retry: NEVER
  example: 'AmazonS3Exception: Bad Request (Service: Amazon S3; Status Code: 400; Error Code: 400 Bad Request)'
- id: s3-no-bucket
  pattern: 'NoSuchBucket|UnknownStoreException|specified bucket does not exist'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The bucket doesn't exist.{error}
  advice: Check its name, and {hadoop}fs.s3a.endpoint.
  retry: NEVER
  example: 'AmazonS3Exception: The specified bucket does not exist (Error Code: NoSuchBucket)'
- id: s3-object-changed
  pattern: RemoteFileChangedException
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An object in S3 was replaced while it was being read.{error}
  advice: Don't run this job while another rewrites its input.
  retry: SAME
  example: 'org.apache.hadoop.fs.s3a.RemoteFileChangedException: open s3a://lake/a: Change reported by S3'
- id: s3-buffer-folder
  pattern: s3ablock-
  advises: [DISK_FAILURE]
  advice: >-
    S3A keeps uploads on local disk first. Point {hadoop}fs.s3a.buffer.dir at a larger disk, or set
    {hadoop}fs.s3a.fast.upload.buffer=bytebuffer.
  example: 'DiskErrorException: no room for s3ablock-0001-'
- id: azure-no-key
  pattern: >-
    Configuration property \S+\.core\.windows\.net not found|Invalid configuration value detected for
    fs\.azure\.account\.key|No credentials found for account
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} has no credentials for the Azure storage account.{error}'
  advice: >-
    Set {hadoop}fs.azure.account.key.ACCOUNT.dfs.core.windows.net, or {hadoop}fs.azure.account.auth.type with its OAuth
    settings.
  retry: NEVER
  example: 'KeyProviderException: Invalid configuration value detected for fs.azure.account.key'
- id: cloud-throttled
  pattern: >-
    gress is over the account limit|Operations per second is over the account limit|rateLimitExceeded|429 Too Many
    Requests
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A cloud service throttled the job's requests until its retries ran out.{error}
  advice: >-
    Run fewer tasks at once, or write fewer files. To retry for longer, raise {hadoop}fs.azure.io.retry.max.retries on
    Azure, or {hadoop}fs.gs.http.max.retry on Google Cloud.
  retry: SAME
  example: 'AbfsRestOperationException: Operation failed: "Egress is over the account limit.", 503'

# Files that are damaged, or not what the job expects.
- id: file-not-of-format
  pattern: >-
    is not a Parquet file|Malformed ORC file|Not an Avro data file|not a SequenceFile|Could not read
    footer|CANNOT_READ_FILE_FOOTER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An input file is damaged, or not in the format that the job expects.{error}
  advice: Rewrite or remove that file, or correct the table's format.
  advice-spark: To skip such files and lose their rows, set spark.sql.files.ignoreCorruptFiles=true.
  advice-hive: 'LOAD DATA does not convert a file: load it into a text table, and INSERT from that.'
  retry: NEVER
  example: 'java.lang.RuntimeException: hdfs://ns/orders/part-1 is not a Parquet file. Expected magic number at tail'
- id: file-archive-damaged
  pattern: >-
    Unexpected end of (?:ZLIB )?input stream|incorrect header check|[nN]ot (?:a gzip file|in GZIP format)|invalid stored
    block lengths
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A compressed input file is empty, cut short or not compressed as its name says.{error}
  advice: Find it with gzip -t, and rewrite or remove it.
  advice-spark: To skip such files and lose their rows, set spark.sql.files.ignoreCorruptFiles=true.
  retry: NEVER
  example: 'java.io.EOFException: Unexpected end of input stream'
- id: parquet-type-mismatch
  pattern: >-
    SchemaColumnConvertNotSupportedException|Parquet column cannot be converted|PARQUET_COLUMN_DATA_TYPE_MISMATCH|Can
    not read value at \d+ in block|UnsupportedOperationException: \S*parquet\.column\.values
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A column in a Parquet file has another type than the schema says.{error}
  advice: Rewrite that file with the right type, or read it with its own schema and cast the column.
  advice-spark: For decimals, spark.sql.parquet.enableVectorizedReader=false may be enough.
  advice-hive: If Spark wrote decimals there, rewrite them with spark.sql.parquet.writeLegacyFormat=true.
  retry: NEVER
  example: 'SchemaColumnConvertNotSupportedException: column: [amount], physicalType: BINARY, logicalType: double'
