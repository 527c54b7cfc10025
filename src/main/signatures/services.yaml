# Databases, Kafka, HBase and the network.

# JDBC.
- id: jdbc-driver-missing
  pattern: >-
    No suitable driver|Could not load db driver class|ClassNotFoundException:
    (?:com\.mysql|org\.postgresql|oracle\.jdbc|com\.microsoft\.sqlserver|org\.mariadb|com\.ibm\.db2|com\.teradata)\.\S*Driver|specified
    datastore driver \S+ was not found
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} has no JDBC driver for the database.{error}'
  advice: Ship the driver's jar with the job.
  advice-spark: >-
    Pass it with --jars or --packages (spark.jars, spark.jars.packages). Name its class in the "driver" option. In
    client mode the driver also needs it in --driver-class-path.
  advice-flink: Put it in the job's jar or in Flink's lib folder.
  advice-oozie: >-
    Put it in the workflow's lib folder or in the sharelib, and check oozie.use.system.libpath and oozie.libpath.
  advice-sqoop: Put it in Sqoop's lib folder, or pass it with -libjars.
  advice-hive: Use ADD JAR, or hive.aux.jars.path.
  advice-mapreduce: Pass it with -libjars.
  advice-tez: Add it to tez.aux.uris.
  retry: NEVER
  example:
    - 'java.sql.SQLException: No suitable driver'
    - 'java.lang.RuntimeException: Could not load db driver class: com.mysql.jdbc.Driver'
- id: jdbc-login-refused
  pattern: >-
    Access denied for user|password authentication failed for user|ORA-01017|Login failed for user|no pg_hba\.conf
    entry|is not allowed to connect to this MySQL
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The database refused the login.{error}
  advice: >-
    Check the user and the password. The database must GRANT that user access from every node, not only from where the
    job was submitted.
  retry: NEVER
  example: 'java.sql.SQLException: Access denied for user ''etl''@''worker-01'' (using password: YES)'
- id: jdbc-unreachable
  pattern: >-
    Communications link failure|The Network Adapter could not establish|The TCP/IP connection to the host|The connection
    attempt failed|Check that the hostname and port are correct
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not reach the database, or lost its connection.{error}'
  advice: >-
    Every node must be able to reach the host and port in the JDBC URL, so it can't be localhost. Check the firewall,
    and MySQL's bind-address. If the connection broke during a long query, raise the server's timeouts, such as
    wait_timeout and net_write_timeout.
  retry: SAME
  example: 'CommunicationsException: Communications link failure'
- id: jdbc-too-many-connections
  pattern: 'Too many connections|too many clients already|remaining connection slots are reserved|ORA-00020|ORA-12516'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The database has no connection left.{error}
  advice: Each task opens its own. Run fewer at once, or raise the database's max_connections.
  advice-spark: Lower the numPartitions option.
  advice-sqoop: Lower --num-mappers.
  retry: SAME
  example: 'java.sql.SQLNonTransientConnectionException: Too many connections'
- id: jdbc-row-refused
  pattern: >-
    Duplicate entry '|duplicate key value violates|ORA-00001|Violation of PRIMARY KEY|Data truncation: |value too long
    for type|ORA-12899|violates not-null constraint
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The database refused a row.{error}
  advice: >-
    Correct the data or the table. A task that is retried inserts its rows again, so a duplicate may follow an earlier
    error.
  advice-sqoop: >-
    To update rows that exist, use --update-key with --update-mode allowinsert. --staging-table makes an export safe to
    retry.
  retry: NEVER
  example: 'BatchUpdateException: Duplicate entry ''7'' for key ''PRIMARY'''
- id: jdbc-lock
  pattern: 'Lock wait timeout exceeded|Deadlock found when trying|deadlock detected'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A write waited too long for another's lock in the database.{error}
  advice: Write with fewer tasks or smaller batches, or raise MySQL's innodb_lock_wait_timeout.
  retry: SAME
  example: 'java.sql.BatchUpdateException: Lock wait timeout exceeded; try restarting transaction'
- id: jdbc-zero-date
  pattern: 'Zero date value prohibited|0000-00-00[ :0]*''? can not be represented'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: MySQL holds a date of 0000-00-00, which Java can't represent.{error}
  advice: Add zeroDateTimeBehavior=convertToNull to the JDBC URL.
  retry: NEVER
  example: 'java.sql.SQLException: Value ''0000-00-00'' can not be represented as java.sql.Date'

# Hive's metastore.
- id: metastore-unreachable
  pattern: 'Could not connect to meta store|Unable to instantiate org\.apache\.hadoop\.hive\.\S*MetaStoreClient'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not connect to Hive''s metastore.{error}'
  advice: >-
    Check that the metastore is running, and that hive.metastore.uris names it. Without that setting a local Derby
    database is used, which only one process can open.
  advice-spark: In cluster mode, ship hive-site.xml with --files.
  retry: SAME
  example: 'RuntimeException: Unable to instantiate org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClient'
- id: metastore-versions-differ
  pattern: 'Invalid method name: ''|Required field ''\w+'' is unset|Hive Schema version \S+ does not match'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's Hive client and the Hive server are of different releases.{error}
  advice: Use a client of the server's release.
  advice-spark: Set spark.sql.hive.metastore.version and spark.sql.hive.metastore.jars.
  retry: NEVER
  example: 'TApplicationException: Invalid method name: ''get_table_req'''

# Kafka and HBase.
- id: kafka-offset-gone
  pattern: 'OffsetOutOfRangeException|Some data may have been (?:lost|missed)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Kafka no longer has the offset that the job wants to read next.{error}
  advice: Those records are gone. Raise the topic's retention.ms so that it can't happen again.
  advice-spark: To go on without them, set the option failOnDataLoss to false.
  advice-other: To go on without them, set auto.offset.reset.
  retry: NEVER
  example: 'OffsetOutOfRangeException: Offsets out of range with no configured reset policy for partitions'
- id: kafka-unreachable
  pattern: >-
    Timeout expired while fetching topic metadata|not present in metadata after|Failed to update metadata after|Timed
    out waiting for a node assignment|No resolvable bootstrap urls
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} got no answer from Kafka.{error}'
  advice: >-
    Check bootstrap.servers, security.protocol and the topic's name. Every node must be able to reach the brokers'
    advertised.listeners.
  retry: SAME
  example: 'TimeoutException: Topic orders not present in metadata after 60000 ms.'
- id: kafka-record-too-large
  pattern: RecordTooLargeException
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A record is too large for Kafka.{error}
  advice: Raise the producer's max.request.size, and the topic's max.message.bytes.
  retry: NEVER
  example: 'RecordTooLargeException: The message is 2097152 bytes when serialized'
- id: kafka-transaction-timeout
  pattern: 'transaction timeout is larger than the maximum|ProducerFencedException|InvalidProducerEpochException'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Kafka transaction timed out, or its timeout was refused.{error}
  advice: >-
    Set the producer's transaction.timeout.ms above the time between checkpoints, and within the broker's
    transaction.max.timeout.ms.
  retry: NEVER
  example: 'KafkaException: The transaction timeout is larger than the maximum value allowed by the broker'
- id: kafka-send-expired
  pattern: 'Expiring \d+ record\(s\) for'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Kafka did not take records in time.{error}
  advice: Check the brokers' load. To wait longer, raise the producer's delivery.timeout.ms and request.timeout.ms.
  retry: SAME
  example: 'TimeoutException: Expiring 16 record(s) for orders-0:120000 ms has passed since batch creation'
- id: hbase-scanner-timeout
  pattern: 'ScannerTimeoutException|UnknownScannerException|OutOfOrderScannerNextException'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An HBase scan took too long between two calls.{error}
  advice: Lower hbase.client.scanner.caching, or raise hbase.client.scanner.timeout.period and hbase.rpc.timeout.
  retry: SAME
  example: 'ScannerTimeoutException: 61000ms passed since the last invocation, timeout is currently set to 60000'
- id: zookeeper-unreachable
  pattern: 'KeeperErrorCode = (?:ConnectionLoss|NoNode) for /hbase|Can''t get the locations? (?:for replica|$)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not find HBase.{error}'
  advice: >-
    Ship hbase-site.xml with the job, and check hbase.zookeeper.quorum and zookeeper.znode.parent. Without them it looks
    on localhost.
  retry: NEVER
  example: 'ConnectionLossException: KeeperErrorCode = ConnectionLoss for /hbase/hbaseid'

# The network.
- id: network-unknown-host
  pattern: 'UnknownHostException|UnresolvedAddressException|Name or service not known'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A host's name could not be resolved on this node.{error}
  advice: >-
    Check its spelling, and DNS or /etc/hosts on every node. If it is an HDFS nameservice, the job needs an
    hdfs-site.xml with dfs.nameservices in HADOOP_CONF_DIR.
  retry: NEVER
  example: 'java.net.UnknownHostException: nameservice1'
- id: network-refused
  pattern: 'Connection refused|failed on connection exception|No route to host|NoRouteToHostException'
  unless: [hadoop-default-address]
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not connect to a service.{error}'
  advice: >-
    Check the host and port, that the service is running there, and that no firewall is in between. In a container,
    localhost is the node that it runs on.
  retry: SAME
  example: 'java.net.ConnectException: Connection refused'
- id: hadoop-default-address
  pattern: 'to (?:0\.0\.0\.0|localhost)(?:/[\d.]+)?:(?:803[0-2]|10020) failed on connection'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} called one of Hadoop''s default addresses, where nothing listens.{error}'
  audience: ADMIN
  advice: >-
    Set yarn.resourcemanager.hostname (ports 8030 to 8032) or mapreduce.jobhistory.address (port 10020) on every node,
    and check that the service is running.
  retry: NEVER
  example: 'java.net.ConnectException: Call From worker-01 to 0.0.0.0:10020 failed on connection exception'
- id: network-timed-out
  pattern: 'SocketTimeoutException|ConnectTimeoutException|Connection timed out'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A service did not answer {who} in time.{error}
  advice: >-
    Check that the node can reach it, and whether it is overloaded. If it is only slow, raise that client's timeout.
  retry: SAME
  example: 'java.net.SocketTimeoutException: Read timed out'
- id: hdfs-socket-timeout
  pattern: 'millis timeout while waiting for channel to be ready for (?:read|write)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Hadoop service did not answer {who} in time.{error}
  advice: >-
    Check the load on the host that the error names. For a DataNode, raise {hadoop}dfs.client.socket-timeout and
    {hadoop}dfs.datanode.socket.write.timeout.
  retry: SAME
  example: 'java.net.SocketTimeoutException: 60000 millis timeout while waiting for channel to be ready for read'
- id: metastore-timed-out
  pattern: 'TTransportException: java\.net\.SocketTimeoutException: Read timed out'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Thrift service, usually Hive's metastore, did not answer in time.{error}
  advice: Ask for fewer partitions at once, or raise {hadoop}hive.metastore.client.socket.timeout.
  retry: SAME
  example: 'org.apache.thrift.transport.TTransportException: java.net.SocketTimeoutException: Read timed out'
