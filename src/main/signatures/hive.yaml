# What Hive says, on Tez and on MapReduce.
- id: hive-map-join-memory
  pattern: 'MapJoinMemoryExhaustion(?:Error|Exception)'
  clue: HIVE
  rank: RESOURCE
  cause: JVM_HEAP_OOM
  confidence: LIKELY
  killer: SELF
  summary: Hive stopped this {noun} because the table of a map join was outgrowing its heap.
  setting: hive.auto.convert.join.noconditionaltask.size
  advice: >-
    Lower hive.auto.convert.join.noconditionaltask.size or set hive.auto.convert.join=false, so that Hive joins that
    table by shuffling. Or raise hive.tez.container.size.
  retry: NEVER
  example: 'org.apache.hadoop.hive.ql.exec.mapjoin.MapJoinMemoryExhaustionError: Hash table loading exceeded memory limits'
- id: tez-under-hive
  pattern: 'org\.apache\.hadoop\.hive\.|hive\.ql\.exec\.tez\.|Hive Session ID|Query ID = |jdbc:hive2:|context=HIVE'
  clue: HIVE
  example: at org.apache.hadoop.hive.ql.exec.tez.TezProcessor.run(TezProcessor.java:1)
- id: hive-vertex-name
  pattern: 'ertexName=(?:Map|Reducer) \d'
  clue: HIVE_VERTEX_NAME
  example: vertexName=Map 1,
- id: hive-failed-map
  # On MapReduce, Hive's console quotes the error of the task that failed most often.
  pattern: 'Task ID: task_\d+_\d+_m_'
  framework: MAPREDUCE
  role: MAP
  clue: HIVE
  example: "Task ID:\ntask_1700000000000_0001_m_000009"
- id: hive-failed-reduce
  pattern: 'Task ID: task_\d+_\d+_r_'
  framework: MAPREDUCE
  role: REDUCE
  clue: HIVE
  example: "Task ID:\ntask_1700000000000_0001_r_000009"
- id: hive-failed-task
  pattern: Diagnostic Messages for this Task
  framework: MAPREDUCE
  role: TASK
  clue: HIVE
  example: 'Diagnostic Messages for this Task:'
- id: hive-loading-map-join
  pattern: 'HashTableLoader\.load|exec\.persistence\.\w*(?:HashMap|MapJoin)|VectorMapJoinFast\w+\.'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The heap ran out while Hive loaded the small table of a map join. With hive.auto.convert.join=false, or a lower
    hive.auto.convert.join.noconditionaltask.size, it joins by shuffling.
  example: at org.apache.hadoop.hive.ql.exec.tez.HashTableLoader.load(HashTableLoader.java:1)
- id: hive-writing-partitions
  pattern: 'FileSinkOperator\.(?:getDynOutPaths|createNewPaths)'
  advises: [JVM_HEAP_OOM, JVM_GC_OVERHEAD, GC_DEATH_SPIRAL]
  advice: >-
    The heap ran out while Hive wrote many partitions at once. With hive.optimize.sort.dynamic.partition=true (in Hive
    4, its .threshold=1), it writes one at a time.
  example: at org.apache.hadoop.hive.ql.exec.FileSinkOperator.getDynOutPaths(FileSinkOperator.java:1)
- id: hive-too-many-partitions
  pattern: 'too many dynamic partitions|Number of dynamic partitions created is'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The query creates too many dynamic partitions.{error}
  advice: >-
    Check that the partition column comes last in the SELECT. If the number is right, raise
    {hadoop}hive.exec.max.dynamic.partitions.pernode and {hadoop}hive.exec.max.dynamic.partitions.
  retry: NEVER
  example: 'HiveFatalException: [Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions.'
- id: hive-strict-partitions
  pattern: Dynamic partition strict mode requires
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Hive refuses an insert whose partitions are all dynamic.{error}
  advice: Set {hadoop}hive.exec.dynamic.partition.mode=nonstrict.
  retry: NEVER
  example: 'SemanticException: Dynamic partition strict mode requires at least one static partition column.'
- id: hive-too-many-files
  pattern: 'total number of created files (?:now is|exceeds)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The query creates too many files.{error}
  advice: Add DISTRIBUTE BY with the partition columns, or raise hive.exec.max.created.files.
  retry: NEVER
  example: '[Fatal Error] total number of created files now is 100028, which exceeds 100000. Killing the job.'
- id: hive-script-failed
  pattern: '\[Error 2000[013]\]|(?:writing to|initialize|close the Operator running your) (?:your )?custom script'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The query's TRANSFORM script failed.{error}
  advice: >-
    Its own error is in the task's stderr. Check that it was shipped with ADD FILE, and that its interpreter is on every
    node: {logs}
  retry: NEVER
  example: 'HiveException: [Error 20001]: An error occurred while reading or writing to your custom script.'
- id: hive-vectorized-error
  pattern: >-
    HiveException: Error evaluating |Unexpected column vector type|ClassCastException: \S*(?:class
    )?org\.apache\.hadoop\.hive\.ql\.exec\.vector\.
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An expression failed in Hive's vectorized engine.{error}
  advice: Try hive.vectorized.execution.enabled=false. If it still fails, the fault is in the data or the function.
  retry: NEVER
  example: 'org.apache.hadoop.hive.ql.metadata.HiveException: Error evaluating weekofyear(date)'
- id: hive-column-type
  pattern: >-
    ClassCastException: (?:class )?org\.apache\.hadoop\.(?:io|hive\.serde2)\.\S+ cannot be cast to (?:class
    )?org\.apache\.hadoop\.hive
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A file's column has another type than its table or partition declares.{error}
  advice: Compare DESCRIBE FORMATTED with the file's own schema, and alter the table or rewrite the file.
  retry: NEVER
  example: 'java.lang.ClassCastException: org.apache.hadoop.io.Text cannot be cast to org.apache.hadoop.hive.serde2.io.DateWritable'
- id: hive-bad-json-row
  pattern: 'Row is not a valid JSON Object|SerDeException: \S*JsonParseException'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A line of the input is not one whole JSON record.{error}
  advice: Put each record on a single line. The OpenX SerDe can skip bad ones, with the property ignore.malformed.json.
  retry: NEVER
  example: 'SerDeException: Row is not a valid JSON Object - JSONException: Unterminated string'
- id: hive-local-join-failed
  pattern: 'return code \d+ from org\.apache\.hadoop\.hive\.ql\.exec\.mr\.MapredLocalTask'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Hive failed to build a map join's table on the client.{error}
  advice: Set hive.auto.convert.join=false, so that it joins by shuffling.
  retry: NEVER
  example: 'FAILED: Execution Error, return code 3 from org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask'
- id: hive-needs-transactions
  pattern: >-
    requires (?:a )?(?:DbTxnManager|transaction manager)|using transaction manager that does not support|not supported
    by the current transaction manager|does not support ACID tables
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The statement needs Hive's transactions.{error}
  advice: Set hive.support.concurrency=true and hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager.
  retry: NEVER
  example: 'SemanticException: Attempt to do update or delete using transaction manager that does not support these operations.'
- id: hive-spark-not-started
  pattern: 'Failed to create Spark client|timed out waiting for connection from the Remote Spark Driver'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Hive on Spark could not start its Spark application.{error}
  advice: >-
    Check that the queue has room, and that this Hive supports this Spark. If it is only slow to start, raise
    hive.spark.client.server.connect.timeout and hive.spark.client.connect.timeout.
  retry: SAME
  example: 'TimeoutException: Client ''1'' timed out waiting for connection from the Remote Spark Driver'

- id: hive-submitted
  pattern: '(?:Executing on YARN cluster with App id|Status: Running \(application id:) (application_\d+_\d+)'
  clue: SUBMITTED
  shows-end: NEVER
  example: 'Status: Running (Executing on YARN cluster with App id application_1700000000000_0001)'

# beeline --silent names its session only here.
- id: hive-vertex-of-session
  pattern: 'Vertex failed, vertexName=[^,\n]{1,200}, vertexId=(vertex_\d+_\d+)'
  clue: SUBMITTED
  shows-end: NEVER
  example: Vertex failed, vertexName=Map 1, vertexId=vertex_1700000000000_0001_1_00
