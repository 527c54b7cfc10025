# Classes and libraries that are missing, or of the wrong release.
- id: jvm-class-missing
  pattern: >-
    (?:ClassNotFoundException|NoClassDefFoundError|Unable to find class|Error: Failed to load class):? (?:Class
    )?([a-zA-Z][\w.$]*[./][\w./$]*\w|[A-Z]\w+$)
  unless: [filesystem-class-missing, jdbc-driver-missing, scala-versions-differ, spark-data-source-missing]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not find the class $1.'
  advice: Check the class's name, and ship the jar that holds it with the job.
  advice-spark: >-
    Pass it with --jars or --packages (spark.jars, spark.jars.packages). For the main class, check --class. A jar that
    is already on every node can go in spark.driver.extraClassPath and spark.executor.extraClassPath.
  advice-flink: >-
    Put it in the job's jar or in Flink's lib folder. For Hadoop's classes, export HADOOP_CLASSPATH before you submit.
  advice-oozie: >-
    Put it in the workflow's lib folder or in the sharelib, and check oozie.use.system.libpath and oozie.libpath.
  advice-sqoop: Put it in Sqoop's lib folder, or pass it with -libjars.
  advice-hive: Use ADD JAR, or hive.aux.jars.path.
  advice-mapreduce: >-
    Pass it with -libjars. For the job's own classes, call job.setJarByClass. For Hadoop's, check
    mapreduce.application.classpath and yarn.application.classpath.
  advice-tez: Add it to tez.aux.uris. For Tez's own classes, check tez.lib.uris.
  retry: NEVER
  example: 'java.lang.ClassNotFoundException: Class com.example.Mapper not found'
- id: jvm-library-conflict
  pattern: >-
    (?:NoSuchMethodError|NoSuchFieldError|AbstractMethodError|IncompatibleClassChangeError|InvalidClassException|IllegalAccessError|java\.lang\.VerifyError|java\.lang\.LinkageError)\b
  unless: [scala-versions-differ, jvm-module-closed]
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} loaded a different release of a library than the code was built with.{error}'
  advice: Build the job against the release that the cluster has, or shade (relocate) the library that the error names.
  advice-spark: >-
    Check what --jars and --packages bring in. To prefer the job's copy, set spark.driver.userClassPathFirst and
    spark.executor.userClassPathFirst to true.
  advice-flink: >-
    Mark Flink's own libraries as provided. classloader.resolve-order and yarn.classpath.include-user-jar choose whose
    copy wins.
  advice-oozie: >-
    Compare the workflow's lib folder with the sharelib. To prefer the job's copy, set
    oozie.launcher.mapreduce.job.user.classpath.first to true.
  advice-hive: Check the jars from ADD JAR and hive.aux.jars.path, and on Tez those in tez.lib.uris.
  advice-mapreduce: >-
    To prefer the job's copy, set mapreduce.job.user.classpath.first or mapreduce.job.classloader to true.
  advice-tez: Check the jars in tez.lib.uris, and tez.use.cluster.hadoop-libs.
  retry: NEVER
  example: 'java.lang.NoSuchMethodError: com.google.common.base.Preconditions.checkArgument'
- id: jvm-class-too-new
  pattern: UnsupportedClassVersionError
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} loaded a class that was built for a newer Java than its node runs.{error}'
  advice: Build with --release set to the nodes' Java, or give the containers a newer JAVA_HOME.
  advice-spark: A job sets its own with spark.yarn.appMasterEnv.JAVA_HOME and spark.executorEnv.JAVA_HOME.
  advice-flink: A job sets its own with containerized.master.env.JAVA_HOME and containerized.taskmanager.env.JAVA_HOME.
  advice-mapreduce: A job sets its own in yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env.
  advice-tez: A job sets its own in tez.am.launch.env and tez.task.launch.env.
  retry: NEVER
  example: 'java.lang.UnsupportedClassVersionError: a/Main has been compiled by a more recent version'
- id: jvm-module-closed
  pattern: 'module (\S+) does not "?(?:opens|exports?) ([\w.]+)"? to'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed because Java keeps the package $2 closed to it.'
  advice: Add --add-opens=$1/$2=ALL-UNNAMED to its JVM options, or point JAVA_HOME at Java 8 or 11.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: The options are in env.java.opts.all, or before Flink 1.17 in env.java.opts.
  advice-hive: >-
    The options are in hive.tez.java.opts, or on MapReduce in mapreduce.map.java.opts and mapreduce.reduce.java.opts.
  advice-mapreduce: >-
    The options are in mapreduce.map.java.opts, mapreduce.reduce.java.opts and yarn.app.mapreduce.am.command-opts.
  advice-tez: The options are in tez.task.launch.cmd-opts and tez.am.launch.cmd-opts.
  retry: NEVER
  example: 'InaccessibleObjectException: module java.base does not "opens java.nio" to unnamed module'
- id: jvm-native-library-missing
  pattern: 'UnsatisfiedLinkError|native \w+ library not available|native-lzo library not available'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not load a native library.{error}'
  advice: >-
    Install the library on every node or ship it with the job, and put its folder in LD_LIBRARY_PATH or
    java.library.path. If it is unpacked into a noexec folder, set java.io.tmpdir.
  advice-spark: The settings are spark.driver.extraLibraryPath and spark.executor.extraLibraryPath.
  advice-mapreduce: Set the path in mapreduce.admin.user.env or mapreduce.map.env.
  advice-tez: Set the path in tez.task.launch.env.
  retry: NEVER
  example: 'java.lang.UnsatisfiedLinkError: no snappyjava in java.library.path'
- id: jvm-library-too-old
  pattern: >-
    Detected Guava issue|Incompatible Jackson version|requires Jackson Databind version|ANTLR Tool version \S+ used for
    code generation does not match|Could not deserialize ATN with version|signer information does not match|Multiple
    sources found for|ServiceConfigurationError:
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Two releases of a library clash on the class path.{error}
  advice: Build the job against the release that the cluster has, or shade (relocate) the library that the error names.
  advice-spark: >-
    Check what --jars and --packages bring in. To prefer the job's copy, set spark.driver.userClassPathFirst and
    spark.executor.userClassPathFirst to true.
  advice-flink: >-
    Mark Flink's own libraries as provided. classloader.resolve-order and yarn.classpath.include-user-jar choose whose
    copy wins.
  advice-oozie: >-
    Compare the workflow's lib folder with the sharelib. To prefer the job's copy, set
    oozie.launcher.mapreduce.job.user.classpath.first to true.
  advice-hive: Check the jars from ADD JAR and hive.aux.jars.path, and on Tez those in tez.lib.uris.
  advice-mapreduce: >-
    To prefer the job's copy, set mapreduce.job.user.classpath.first or mapreduce.job.classloader to true.
  advice-tez: Check the jars in tez.lib.uris, and tez.use.cluster.hadoop-libs.
  retry: NEVER
  example: 'IllegalStateException: Detected Guava issue #1635 which indicates that a version of Guava less than 16.01 is in use.'
- id: scala-versions-differ
  pattern: >-
    NoSuchMethodError: '?(?:\S+ )?scala\.|(?:NoClassDefFoundError|ClassNotFoundException): (?:scala[./]|\S+\$class\b)
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} loaded a jar that was built for another Scala release.{error}'
  advice: Build the job with the cluster's scalaVersion, and use libraries with the same suffix, such as _2.12 or _2.13.
  advice-spark: Check each library in --packages and --jars. spark-submit --version prints the Scala release.
  retry: NEVER
  example:
    - 'java.lang.NoSuchMethodError: scala.Predef$.refArrayOps'
    - 'java.lang.NoClassDefFoundError: scala/Product$class'
- id: jvm-class-version-unknown
  pattern: Unsupported class file major version
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The framework is too old for this Java release.{error}
  advice: Point JAVA_HOME at a Java release that it supports.
  advice-spark: A job sets its own with spark.yarn.appMasterEnv.JAVA_HOME and spark.executorEnv.JAVA_HOME.
  advice-flink: A job sets its own with containerized.master.env.JAVA_HOME and containerized.taskmanager.env.JAVA_HOME.
  advice-mapreduce: A job sets its own in yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env.
  advice-tez: A job sets its own in tez.am.launch.env and tez.task.launch.env.
  retry: NEVER
  example: 'java.lang.IllegalArgumentException: Unsupported class file major version 55'
- id: filesystem-class-missing
  pattern: >-
    No FileSystem for scheme|Class
    (?:org\.apache\.hadoop\.fs\.(?:s3a|s3native|azure|azurebfs|adl)|com\.google\.cloud\.hadoop|com\.amazon\.ws\.emr)\.\S+
    not found|Could not find a file system implementation for scheme
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} has no connector for the file system of a path.{error}'
  advice: >-
    Add the connector's jar, of the same release as Hadoop: hadoop-aws for s3a:// (not s3://), hadoop-azure for abfs://,
    or gcs-connector for gs://. For hdfs://, a fat jar must merge its META-INF/services files.
  advice-spark: Pass it with --jars or --packages (spark.jars, spark.jars.packages).
  advice-flink: >-
    Flink's own connectors, such as flink-s3-fs-hadoop, go in a folder under plugins. For HDFS, export HADOOP_CLASSPATH.
  advice-oozie: >-
    Put it in the workflow's lib folder or in the sharelib, and check oozie.use.system.libpath and oozie.libpath.
  advice-sqoop: Put it in Sqoop's lib folder, or pass it with -libjars.
  advice-hive: Use ADD JAR, or hive.aux.jars.path.
  advice-mapreduce: Pass it with -libjars.
  advice-tez: Add it to tez.aux.uris.
  retry: NEVER
  example:
    - 'UnsupportedFileSystemException: No FileSystem for scheme "s3"'
    - 'java.lang.ClassNotFoundException: Class org.apache.hadoop.fs.s3a.S3AFileSystem not found'
- id: hadoop-codec-missing
  pattern: 'Compression codec \S+ (?:was )?not found|Codec \[?\S+ is not available'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A compression codec is not installed.{error}
  advice: >-
    Take it out of {hadoop}io.compression.codecs if the job doesn't need it. Otherwise ship its jar, such as hadoop-lzo.
  advice-spark: Pass it with --jars or --packages (spark.jars, spark.jars.packages).
  advice-flink: Put it in the job's jar or in Flink's lib folder.
  advice-oozie: >-
    Put it in the workflow's lib folder or in the sharelib, and check oozie.use.system.libpath and oozie.libpath.
  advice-sqoop: Put it in Sqoop's lib folder, or pass it with -libjars.
  advice-hive: Use ADD JAR, or hive.aux.jars.path.
  advice-mapreduce: Pass it with -libjars.
  advice-tez: Add it to tez.aux.uris.
  retry: NEVER
  example: 'java.lang.IllegalArgumentException: Compression codec com.hadoop.compression.lzo.LzoCodec not found.'
- id: jvm-class-not-initialised
  pattern: 'NoClassDefFoundError: Could not initialize class'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A class's static initialiser had failed earlier.{error}
  advice: 'The real error is the first ExceptionInInitializerError in the same log: {logs}'
  advice-spark: >-
    A Scala object that creates a SparkSession or reads a local file fails like this on an executor. Move that code into
    main.
  retry: NEVER
  example: 'java.lang.NoClassDefFoundError: Could not initialize class com.example.Lookup$'
- id: jvm-class-loaded-twice
  pattern: >-
    ClassCastException: (?:class )?(?:org\.apache|com\.google|org\.codehaus)\.\S+ cannot be cast to \S*(?:class
    )?org\.codehaus|is not an instance of org\.apache\.kafka|cannot assign instance of org\.apache\.commons
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Two class loaders have each loaded a copy of one library.{error}
  advice: 'Keep one copy of it: in the job''s jar or on the cluster, not both.'
  advice-spark: >-
    Check what --jars and --packages bring in. To prefer the job's copy, set spark.driver.userClassPathFirst and
    spark.executor.userClassPathFirst to true.
  advice-flink: >-
    Mark Flink's own libraries as provided. classloader.resolve-order and yarn.classpath.include-user-jar choose whose
    copy wins.
  advice-oozie: >-
    Compare the workflow's lib folder with the sharelib. To prefer the job's copy, set
    oozie.launcher.mapreduce.job.user.classpath.first to true.
  advice-hive: Check the jars from ADD JAR and hive.aux.jars.path, and on Tez those in tez.lib.uris.
  advice-mapreduce: >-
    To prefer the job's copy, set mapreduce.job.user.classpath.first or mapreduce.job.classloader to true.
  advice-tez: Check the jars in tez.lib.uris, and tez.use.cluster.hadoop-libs.
  retry: NEVER
  example: 'KafkaException: ByteArraySerializer is not an instance of org.apache.kafka.common.serialization.Serializer'
- id: jvm-jar-signature
  pattern: Invalid signature file digest for Manifest
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The job's jar holds the signature of a library that was merged into it.{error}
  advice: Exclude META-INF/*.SF, META-INF/*.DSA and META-INF/*.RSA when you build it.
  retry: NEVER
  example: 'java.lang.SecurityException: Invalid signature file digest for Manifest main attributes'
- id: akka-reference-conf
  pattern: No configuration setting found for key
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A setting is missing from the Typesafe configuration.{error}
  advice: >-
    Ship application.conf with the job. A fat jar must append its reference.conf files to each other, not overwrite
    them.
  advice-spark: Pass it with --files, and name it with -Dconfig.file in spark.driver.extraJavaOptions.
  retry: NEVER
  example: 'ConfigException$Missing: No configuration setting found for key ''akka.version'''
