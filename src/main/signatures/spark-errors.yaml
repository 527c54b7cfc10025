# Spark's ordinary errors, and what to do about each.

# Data sources, tables and paths.
- id: spark-data-source-missing
  pattern: 'Failed to find (?:the )?data source: ([\w.]*\w)'
  framework: SPARK
  role: DRIVER
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark has no connector for the format $1.
  advice: >-
    Add it with --packages or --jars, in the release for your Spark and Scala. Kafka's is
    org.apache.spark:spark-sql-kafka-0-10, Avro's org.apache.spark:spark-avro, and Delta's io.delta:delta-spark. A fat
    jar must merge its META-INF/services files.
  retry: NEVER
  example: 'AnalysisException: Failed to find data source: kafka. Please deploy the application'
- id: spark-table-missing
  pattern: >-
    TABLE_OR_VIEW_NOT_FOUND|Table or view (?:\S+ )?not
    found|NoSuch(?:Table|Database|Namespace)Exception|SCHEMA_NOT_FOUND
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark could not find a table or a database.{error}
  advice: >-
    Check its name. If it is in Hive, call enableHiveSupport() or set spark.sql.catalogImplementation=hive, and in
    cluster mode ship hive-site.xml with --files.
  retry: NEVER
  example: 'AnalysisException: [TABLE_OR_VIEW_NOT_FOUND] The table or view `orders` cannot be found.'
- id: spark-column-missing
  pattern: 'UNRESOLVED_COLUMN|AnalysisException: \W{0,3}[cC]annot resolve'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The query uses a column or an expression that Spark can't resolve.{error}
  advice: Compare it with printSchema(). A name with a dot or a space needs backticks.
  retry: NEVER
  example: 'AnalysisException: [UNRESOLVED_COLUMN.WITH_SUGGESTION] A column with name `totl` cannot be resolved.'
- id: spark-column-ambiguous
  pattern: 'AMBIGUOUS_REFERENCE|Reference \S+ is ambiguous|Found duplicate column|COLUMN_ALREADY_EXISTS'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Two columns have the same name.{error}
  advice: Rename or drop one of them, or refer to it by its table's alias.
  retry: NEVER
  example: 'AnalysisException: Reference ''id'' is ambiguous, could be: a.id, b.id.'
- id: spark-output-exists
  pattern: >-
    PATH_ALREADY_EXISTS|AnalysisException: \W{0,3}path \S+ already
    exists|LOCATION_ALREADY_EXISTS|TABLE_OR_VIEW_ALREADY_EXISTS|The associated location\S* already exists
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's output already exists.{error}
  advice: >-
    Write to another place, or choose .mode("overwrite") or .mode("append"). If this was the job's second attempt, the
    first attempt's error is the real one.
  retry: NEVER
  example: 'AnalysisException: [PATH_ALREADY_EXISTS] Path hdfs://ns/out already exists.'
- id: spark-overwrites-input
  pattern: 'UNSUPPORTED_OVERWRITE|Cannot overwrite (?:a path|table \S+) that is also being read'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job overwrites data that it also reads.{error}
  advice: Write to a temporary place first, or checkpoint() the result.
  retry: NEVER
  example: 'AnalysisException: Cannot overwrite a path that is also being read from.'
- id: spark-no-schema
  pattern: 'Unable to infer schema for|UNABLE_TO_INFER_SCHEMA'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Spark found no data files to take a schema from.{error}
  advice: >-
    Check that the folder is not empty. Spark skips files whose names begin with _ or a dot. If it may be empty, pass
    the schema with .schema().
  retry: NEVER
  example: 'AnalysisException: Unable to infer schema for Parquet. It must be specified manually.'
- id: spark-schemas-differ
  pattern: >-
    CANNOT_MERGE_(?:SCHEMAS|INCOMPATIBLE)|Failed (?:merging schema|to merge (?:incompatible|fields))|A schema mismatch
    detected when writing
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The data's schemas don't agree.{error}
  advice: Cast the columns that differ to one type. Delta adds new columns with the option mergeSchema.
  retry: NEVER
  example: 'SparkException: [CANNOT_MERGE_SCHEMAS] Failed merging schemas'
- id: spark-file-changed
  pattern: 'underlying files have been updated|FAILED_READ_FILE\.FILE_NOT_EXIST'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An input file was removed after Spark had listed it.{error}
  advice: >-
    Don't overwrite data that the job still reads. If another job changed it, run REFRESH TABLE, or skip such files with
    spark.sql.files.ignoreMissingFiles=true.
  retry: SAME
  example: "java.io.FileNotFoundException: File does not exist: /orders/part-0\nIt is possible the underlying files have been updated."
- id: spark-malformed-record
  pattern: 'MALFORMED_RECORD_IN_PARSING|Malformed records are detected'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A record doesn't fit the schema.{error}
  advice: Correct the data or the schema, or set the option "mode" to PERMISSIVE or DROPMALFORMED.
  retry: NEVER
  example: 'SparkException: Malformed records are detected in record parsing. Parse Mode: FAILFAST.'
- id: spark-delta-not-enabled
  pattern: >-
    requires the SparkSession to be configured with the DeltaSparkSessionExtension|Cannot find catalog plugin class
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A table format's extension or catalog is not set up.{error}
  advice: >-
    Add its jar with --packages, and set spark.sql.extensions and spark.sql.catalog.spark_catalog as its documentation
    says.
  retry: NEVER
  example: 'AnalysisException: This Delta operation requires the SparkSession to be configured with the DeltaSparkSessionExtension'
- id: spark-concurrent-write
  pattern: 'Concurrent(?:Append|DeleteRead|DeleteDelete|Transaction)Exception|CommitFailedException'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Another job changed the table at the same time.{error}
  advice: Run them one after the other, or have each name its own partitions in its condition.
  retry: SAME
  example: 'io.delta.exceptions.ConcurrentAppendException: Files were added to the root of the table by a concurrent update.'

# Values.
- id: spark-ansi-error
  pattern: >-
    \[(?:DIVIDE_BY_ZERO|CAST_INVALID_INPUT|CAST_OVERFLOW|ARITHMETIC_OVERFLOW|INVALID_ARRAY_INDEX\w*|NUMERIC_VALUE_OUT_OF_RANGE[\w.]*|CANNOT_PARSE_TIMESTAMP|REMAINDER_BY_ZERO)\]
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A value is not valid for an operation, which in ANSI mode is an error.{error}
  advice: >-
    Correct the data, or use a function that returns NULL for it, such as try_cast, try_divide or try_to_timestamp. With
    spark.sql.ansi.enabled=false, every function does.
  retry: NEVER
  example: 'SparkArithmeticException: [DIVIDE_BY_ZERO] Division by zero.'
- id: spark-date-parser-changed
  pattern: 'spark\.sql\.legacy\.timeParserPolicy|PARSE_DATETIME_BY_NEW_PARSER|DATETIME_PATTERN_RECOGNITION'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Since Spark 3, dates are parsed more strictly.{error}
  advice: Correct the date pattern, or set spark.sql.legacy.timeParserPolicy=LEGACY.
  retry: NEVER
  example: 'SparkUpgradeException: Fail to parse ''1/5/26'' in the new parser. You can set spark.sql.legacy.timeParserPolicy to LEGACY'
- id: spark-ancient-date
  pattern: '(?:READ|WRITE)_ANCIENT_DATETIME|dates before 1582-10-15'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The data has very old dates, which Spark 2 and Spark 3 count differently.{error}
  advice: >-
    Set spark.sql.parquet.datetimeRebaseModeInRead and spark.sql.parquet.int96RebaseModeInRead, or their InWrite twins.
    Use LEGACY for data shared with Spark 2 or old Hive, and otherwise CORRECTED.
  retry: NEVER
  example: 'SparkUpgradeException: reading dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z from Parquet files can be ambiguous'

# Serialisation.
- id: spark-result-not-serializable
  pattern: had a not serializable result
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task's result is not serializable by Java.{error}
  advice: >-
    Convert it to plain values before a shuffle or a collect(), or set
    spark.serializer=org.apache.spark.serializer.KryoSerializer.
  retry: NEVER
  example: 'SparkException: Job aborted due to stage failure: Task 0.0 in stage 1.0 (TID 1) had a not serializable result: a.Row'
- id: spark-task-not-serializable
  pattern: Task not serializable
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: 'The task is not serializable: its function holds an object that can''t be sent to the executors.{error}'
  advice: >-
    Create that object inside the function, for example once in each mapPartitions or foreachPartition call. Or make it
    Serializable, or mark it @transient. A function that uses a field holds its whole class.
  retry: NEVER
  example: "org.apache.spark.SparkException: Task not serializable\nCaused by: java.io.NotSerializableException: com.example.Client"
- id: jvm-not-serializable
  pattern: NotSerializableException
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An object that must be sent to another JVM is not serializable.{error}
  advice: Make it Serializable, or mark it transient and create it where it is used.
  advice-spark: For records, spark.serializer=org.apache.spark.serializer.KryoSerializer also works.
  advice-flink: Create it in a rich function's open method.
  retry: NEVER
  example: 'java.io.NotSerializableException: com.example.Client'
- id: spark-kryo-unregistered
  pattern: 'Class is not registered: '
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Kryo was given a class that is not registered.{error}
  advice: Add it to spark.kryo.classesToRegister, or set spark.kryo.registrationRequired=false.
  retry: NEVER
  example: 'IllegalArgumentException: Class is not registered: com.example.Order'
- id: spark-jar-not-on-executors
  pattern: 'cannot assign instance of (?:java\.lang\.invoke\.SerializedLambda|scala\.collection\.\S+SerializationProxy)'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The executors don't have the job's classes, or have another build of them.{error}
  advice: Ship the job's jar with --jars or spark.jars, and build it for the same Spark and Scala as the cluster.
  retry: NEVER
  example: 'ClassCastException: cannot assign instance of java.lang.invoke.SerializedLambda to field f'
- id: spark-result-unreadable
  pattern: Exception while getting task result
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The driver could not read a task's result.{error}
  advice: >-
    A large result that fills the driver's heap can do this. Raise spark.driver.memory, or write the result out rather
    than use collect() or toPandas(). If the result is small, check that the driver and the executors have the same
    jars.
  retry: NEVER
  example: 'SparkException: Job aborted due to stage failure: Exception while getting task result: java.lang.IllegalStateException: unread block data'
- id: spark-unread-block
  pattern: 'IllegalStateException: unread block data'
  unless: [spark-result-unreadable]
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An object could not be deserialised, often because the receiver lacks one of its classes.{error}
  advice: Give the driver and the executors the same jars, and the same Java and Spark releases.
  advice-spark: Pass the jars with --jars or spark.executor.extraClassPath.
  retry: NEVER
  example: 'java.lang.IllegalStateException: unread block data'

# Shuffles and timeouts.
- id: spark-shuffle-file-missing
  pattern: '(?:NoSuchFileException|FileNotFoundException): \S*/shuffle_\d+_\d+_\d+\.(?:index|data)'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: A shuffle file is missing from a node's disk.{error}
  advice: >-
    Ask the admin whether a clean-up job or a failed disk removed files under yarn.nodemanager.local-dirs. If the
    executor that wrote it had died, that is the real cause.{story}
  retry: SAME
  example: 'java.nio.file.NoSuchFileException: /data/yarn/blockmgr-1/0d/shuffle_0_3_0.index'
- id: spark-shuffle-block-too-large
  pattern: 'Too large frame: |Size exceeds Integer\.MAX_VALUE|Adjusted frame length exceeds'
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A block of shuffled or cached data is larger than 2 GiB.{error}
  advice: >-
    Use more partitions, with spark.sql.shuffle.partitions or repartition(). On Spark 2.3, also set
    spark.maxRemoteBlockSizeFetchToMem=200m.
  retry: NEVER
  example: 'java.lang.IllegalArgumentException: Too large frame: 3221225472'
- id: spark-buffer-too-large
  pattern: 'Cannot grow BufferHolder by size|exceeds size limitation 2147483632'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: One row is larger than 2 GiB.{error}
  advice: Look for a collect_list, or a multi-line JSON file, that puts too much in a single row.
  retry: NEVER
  example: 'IllegalArgumentException: Cannot grow BufferHolder by size 176 because the size after growing exceeds size limitation 2147483632'
- id: spark-result-lost
  pattern: TaskResultLost
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task's result was gone before the driver fetched it.{error}
  advice: Its executor may have died or dropped it. Bring less to the driver, or raise spark.executor.memory.
  retry: SAME
  example: 'SparkException: Job aborted due to stage failure: TaskResultLost (result lost from block manager)'
- id: spark-rpc-timeout
  pattern: 'This timeout is controlled by spark\.|RpcTimeoutException'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The driver or an executor did not answer in time.{error}
  advice: >-
    It may have died, or been in a long garbage collection, so check its log and its memory. If it was only busy, raise
    spark.network.timeout, which also sets spark.rpc.askTimeout.
  retry: SAME
  example: 'RpcTimeoutException: Futures timed out after [120 seconds]. This timeout is controlled by spark.rpc.askTimeout'
- id: spark-broadcast-wait
  pattern: 'Futures? timed out after \[300 seconds\]'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: Spark waited 300 s, which is the default limit for building a broadcast table.{error}
  advice: >-
    Raise spark.sql.broadcastTimeout, or set spark.sql.autoBroadcastJoinThreshold=-1 so that Spark joins by shuffling.
  retry: SAME
  example: 'java.util.concurrent.TimeoutException: Futures timed out after [300 seconds]'
- id: spark-context-wait
  pattern: 'Futures? timed out after \[100000 milliseconds\]'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The ApplicationMaster waited 100 s for the job's code to start a SparkContext on YARN.{error}
  advice: >-
    Remove any .master("local") or setMaster from the code, and create the SparkSession first. If the work before that
    is slow, raise spark.yarn.am.waitTime.
  retry: NEVER
  example: 'java.util.concurrent.TimeoutException: Futures timed out after [100000 milliseconds]'
- id: spark-shuffle-service-unreachable
  pattern: Unable to register with external shuffle server
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not register with its node''s shuffle service.{error}'
  advice: >-
    Check that spark_shuffle is in yarn.nodemanager.aux-services. If the node is only busy, raise
    spark.shuffle.registration.timeout and spark.shuffle.registration.maxAttempts.
  retry: SAME
  example: 'SparkException: Unable to register with external shuffle server due to : Failed to connect to worker-01:7337'
- id: spark-all-nodes-excluded
  pattern: cannot run anywhere due to node and executor
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task failed on every node that it was allowed to use.{error}
  advice: >-
    Fix the task's own error. The exclusion comes from spark.excludeOnFailure.enabled, once called
    spark.blacklist.enabled.
  retry: NEVER
  example: 'SparkException: Aborting TaskSet 1.0 because task 0 (partition 0) cannot run anywhere due to node and executor excludeOnFailure.'
- id: spark-checkpoint-block-lost
  pattern: 'Checkpoint block \S+ not found'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Data from localCheckpoint() was lost with its executor.{error}
  advice: Use checkpoint(), or turn off spark.dynamicAllocation.enabled.
  retry: SAME
  example: 'SparkException: Checkpoint block rdd_7_0 not found!'

# Code and settings.
- id: spark-generated-code-too-large
  pattern: 'grows beyond 64 KB|has grown past JVM limit of 0xFFFF'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The code that Spark generated for the query is too large.{error}
  advice: Set spark.sql.codegen.wholeStage=false, or split the query with checkpoint().
  retry: NEVER
  example: 'InternalCompilerException: Code of method "processNext()V" grows beyond 64 KB'
- id: spark-no-master-url
  pattern: A master URL must be set in your configuration
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A SparkSession was created where no master is set.{error}
  advice: >-
    Submit with --master yarn. If this is an executor, a static field or a Scala object creates the session: move that
    into main.
  retry: NEVER
  example: 'SparkException: A master URL must be set in your configuration'
- id: spark-cross-join
  pattern: 'Detected (?:implicit )?cartesian product'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A join has no condition.{error}
  advice: Add one, or use crossJoin() or spark.sql.crossJoin.enabled=true.
  retry: NEVER
  example: 'AnalysisException: Detected implicit cartesian product for INNER join between logical plans'
- id: spark-dynamic-allocation-refused
  pattern: Dynamic allocation of executors requires
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Dynamic allocation needs a way to keep shuffle files.{error}
  advice: Set spark.shuffle.service.enabled or spark.dynamicAllocation.shuffleTracking.enabled to true.
  retry: NEVER
  example: 'SparkException: Dynamic allocation of executors requires the external shuffle service.'
- id: spark-event-log-missing
  pattern: 'Log directory \S+ does not exist|spark-events does not exist'
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The folder for Spark's event log doesn't exist.{error}
  advice: Create the folder in spark.eventLog.dir, or set spark.eventLog.enabled=false.
  retry: NEVER
  example: 'IllegalArgumentException: Log directory hdfs://ns/spark-logs does not exist.'
- id: spark-state-unreadable
  pattern: 'Error reading delta file|CANNOT_LOAD_STATE_STORE|StateSchemaNotCompatible|sources in the checkpoint offsets'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A streaming query's checkpoint is damaged, or belongs to another query.{error}
  advice: >-
    Give each query its own checkpointLocation, on storage that every node shares. A new folder starts the query without
    its old state.
  retry: NEVER
  example: 'IllegalStateException: Error reading delta file hdfs://ns/ckpt/state/0/0/1.delta'
- id: spark-python-worker-not-started
  pattern: 'Python worker failed to connect back|Error from python worker:'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An executor could not start its Python worker.{error}
  advice: >-
    Point spark.pyspark.python or PYSPARK_PYTHON at a Python that works on every node, and that this Spark supports.
  retry: NEVER
  example: 'SparkException: Python worker failed to connect back.'
- id: spark-context-stopped
  pattern: 'SparkContext (?:was shut down|has been shutdown)|on a stopped SparkContext'
  framework: SPARK
  role: DRIVER
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The SparkContext had already stopped.{error}
  advice: Unless the code called stop(), an earlier failure did that.{story}
  retry: NEVER
  example: 'SparkException: Job 0 cancelled because SparkContext was shut down'
