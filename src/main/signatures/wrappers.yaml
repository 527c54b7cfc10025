# Exceptions that only pass on another, and those that say less than the one they caused. Neither is the error.

# A client's last words on a failed application.
- id: spark-client-gave-up
  pattern: 'SparkException: Application (?:application_\S+ )?finished with (?:failed )?status'
  framework: SPARK
  role: DRIVER
  means: WRAPPER
  clue: SPARK_CLUSTER_MODE
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: '{Who} failed, and so did its application.{error}'
  look-in: the driver's stderr, or for Python its stdout
  retry: NEVER
  example: 'Exception in thread "main" org.apache.spark.SparkException: Application application_1700000000000_0001 finished with failed status'
- id: spark-master-ended-first
  pattern: 'SparkException: (?:Yarn|The YARN) application has already ended'
  framework: SPARK
  means: WRAPPER
  clue: SPARK_CLIENT_MODE
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The application's ApplicationMaster ended before the driver could use it.{error}
  look-in: the ApplicationMaster's stderr
  retry: NEVER
  example: 'org.apache.spark.SparkException: Yarn application has already ended! It might have been killed or unable to launch application master.'
- id: flink-deployment-failed
  pattern: The YARN application unexpectedly switched to state
  framework: FLINK
  role: APPLICATION_MASTER
  means: WRAPPER
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: This {noun} failed as it started.{error}
  look-in: jobmanager.log and jobmanager.err
  retry: NEVER
  example: 'YarnDeploymentException: The YARN application unexpectedly switched to state FAILED during deployment.'
- id: hive-task-failed
  pattern: 'FAILED: Execution Error, return code -?\d+ from org\.apache\.hadoop\.hive\.'
  means: WRAPPER
  clue: HIVE
  rank: HINT
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The Hive query failed.{error}
  look-in: the logs of the application that ran it
  retry: NEVER
  example: 'FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask'

# Wrappers.
- id: java-wrapper
  pattern: '(?:InvocationTarget|UndeclaredThrowable|PrivilegedAction)Exception$|ExecutionException: Boxed E'
  means: WRAPPER
  example: java.lang.reflect.InvocationTargetException
- id: yarn-own-stack
  pattern: >-
    ContainerExecutionException: (?:Launch container failed|ExitCodeException)|PrivilegedOperationException:
    |Shell\$ExitCodeException:$|Error: No such object:
  means: WRAPPER
  example: 'ContainerExecutionException: Launch container failed'
- id: spark-wrapper
  pattern: >-
    Exception: (?:Job aborted\.|Exception thrown in (?:awaitResult|Future\.get)|(?:\[TASK_WRITE_FAILED\] )?Task failed
    while writing rows|Writing job (?:aborted|failed)|Multiple failures in stage materialization|User application exited
    with|execute, tree:)|Exception: Job aborted(?:$| due to stage failure: Task \d+ in stage \S+ failed \d+ times)|has
    failed the maximum allowable number of times
  means: WRAPPER
  example: ['org.apache.spark.SparkException: Job aborted.', 'SparkUserAppException: User application exited with 1']
- id: pyspark-wrapper
  pattern: 'Py4JJavaError: An error occurred while calling|PythonException: (?:Traceback|An exception was thrown from)'
  means: WRAPPER
  example: 'py4j.protocol.Py4JJavaError: An error occurred while calling o42.save.'
- id: mapreduce-wrapper
  pattern: >-
    Exception: (?:Error in configuring object|configuration exception|Spill failed|Job
    failed!|PipeMapRed\.wait)|ShuffleError: [eE]rror in shuffle in
  means: WRAPPER
  example: 'java.lang.RuntimeException: Error in configuring object'
- id: tez-wrapper
  pattern: '(?:Failure|Error) while running task'
  means: WRAPPER
  example: 'Error: Error while running task ( failure ) : no attempt'
- id: hive-wrapper
  pattern: >-
    Hive Runtime Error while (?:processing|closing operators(?:: null)?$)|(?:Map|Reduce) operator initialization failed
  means: WRAPPER
  example: 'HiveException: Hive Runtime Error while processing row'
- id: flink-wrapper
  pattern: >-
    Exception: (?:Job execution failed|Recovery is suppressed by|The main method caused an error|Job failed
    \(JobID|Could not forward element to next operator|Could not execute application|Failed to execute job|Could not
    start the JobMaster|Application Status: FAILED|Failed to initialize the cluster entrypoint|Could ?n.?t deploy Yarn)
  means: WRAPPER
  example: 'ExceptionInChainedOperatorException: Could not forward element to next operator'
- id: oozie-wrapper
  pattern: 'Intercepted System\.exit|LauncherMainException'
  means: WRAPPER
  example: 'java.lang.SecurityException: Intercepted System.exit(1)'
- id: tool-wrapper
  pattern: 'Can''t export data, please check|Couldn''t run retriable-command|Exception: DistCp failure: '
  means: WRAPPER
  example: 'java.io.IOException: Can''t export data, please check failed map task logs'

# Vague errors.
- id: java-vague-error
  pattern: >-
    Exception: (?:Stream (?:is )?closed|Broken pipe|Pipe closed|Connection (?:reset|refused|timed out)|Read timed
    out|Connect timed out|connect timed out|sleep interrupted|error=2, No such file|error=13, Permission)
  means: VAGUE
  example: 'java.io.IOException: Stream closed'
- id: java-null-message
  pattern: 'Exception: null$'
  means: VAGUE
  example: 'java.lang.NullPointerException: null'
