# What Python says.

- id: python-memory-error
  pattern: '(?:^|[\s:.])(?:_?Array|Arrow)?MemoryError\b'
  rank: RESOURCE
  cause: PYTHON_MEMORY_ERROR
  killer: SELF
  summary: A Python process raised MemoryError, and that failed {who}.
  retry: ADVISED
  example: [MemoryError, 'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 9 GiB']
- id: python-module-missing
  pattern: 'No module named ''?([\w.]+)'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: 'A Python module is missing: $1.'
  advice: Run pip install for it, with the Python that the job uses, on every node.
  advice-spark: >-
    Ship your own modules with --py-files. To use a whole environment, ship it with --archives, and point PYSPARK_PYTHON
    or spark.pyspark.python at it.
  advice-flink: Or ship it with python.files, python.requirements or python.archives.
  advice-mapreduce: Ship your own modules with -files, or an environment with -archives.
  retry: NEVER
  example: "ModuleNotFoundError: No module named 'pandas'"
- id: python-versions-differ
  pattern: Python in worker has different version
  framework: SPARK
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The driver and the executors run different Python releases.{error}
  setting: spark.pyspark.python
  advice: >-
    Point spark.pyspark.python (or PYSPARK_PYTHON) at one Python that every node has, and unset PYSPARK_DRIVER_PYTHON.
  retry: NEVER
  example: 'RuntimeError: Python in worker has different version 3.9 than that in driver 3.11'
- id: python-crash
  pattern: 'Fatal Python error: (Segmentation fault|Aborted|Bus error|Illegal instruction)'
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: '{Who}''s Python crashed in native code ($1).'
  advice: Upgrade or rebuild the extension that the first frame under "Current thread" names.
  retry: NEVER
  example: 'Fatal Python error: Segmentation fault'
- id: python-chained-exception
  pattern: 'During handling of the above exception|The above exception was the direct cause'
  means: CHAINED
  example: 'During handling of the above exception, another exception occurred:'
- id: python-traceback
  pattern: 'Traceback \(most recent call last\)'
  rank: TRACEBACK
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} failed with a Python exception.{error}'
  look-in: its stdout and stderr
  retry: NEVER
  example: "Traceback (most recent call last):\n  File \"job.py\", line 3, in <module>\nKeyError: 'customer_id'"

# Errors of a known kind.
- id: python-interpreter-missing
  pattern: 'Cannot run program "([^"]*python[\d.]*)"'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} could not run Python: $1 is missing on its node, or not executable.{error}'
  advice: Use a Python that every node has.
  advice-spark: >-
    Set it with spark.pyspark.python or PYSPARK_PYTHON, and in cluster mode with spark.yarn.appMasterEnv.PYSPARK_PYTHON.
    A relative path needs its environment in --archives, as FILE#FOLDER.
  advice-flink: Set it with python.executable and python.client.executable.
  advice-other: For PySpark, set it with PYSPARK_PYTHON.
  retry: NEVER
  example: 'java.io.IOException: Cannot run program "./environment/bin/python": error=2, No such file or directory'
- id: python-package-too-old
  pattern: 'must be installed; however|PACKAGE_NOT_INSTALLED'
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: PySpark needs a Python package that is missing or too old.{error}
  advice: >-
    Run pip install for it, on the driver's machine and on every node. To use a whole environment, ship it with
    --archives, and point PYSPARK_PYTHON or spark.pyspark.python at it.
  retry: NEVER
  example: 'ImportError: PyArrow >= 15.0.0 must be installed; however, it was not found.'
- id: python-packages-differ
  pattern: >-
    cannot import name '|numpy\.dtype size changed|numpy\.core\.multiarray failed to import|Importing the numpy
    C-extensions failed|Can't get attribute '|unsupported pickle protocol|an integer is required \(got type
    bytes\)|code\(\) (?:argument|takes at)|GLIBC(?:XX)?_[\d.]+' not found
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Python or one of its packages is not the release that the code needs.{error}
  advice: Use the same releases on every node as where the job was tested, built for the same system.
  advice-spark: >-
    PySpark itself must match Spark, and support that Python. To use a whole environment, ship it with --archives, and
    point PYSPARK_PYTHON or spark.pyspark.python at it.
  retry: NEVER
  example:
    - 'ImportError: cannot import name ''Mapping'' from ''collections'''
    - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility'
- id: python-not-picklable
  pattern: 'Could not serialize object|can(?:no|'')t pickle|Can''t pickle'
  unless: [spark-context-in-task]
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Python function holds an object that can't be sent to the executors.{error}
  advice: >-
    Create that object (a lock, a connection or a client) inside the function, for example once in each mapPartitions
    call. If the function is a method, it holds everything in self.
  retry: NEVER
  example: 'TypeError: cannot pickle ''_thread.lock'' object'
- id: spark-context-in-task
  pattern: >-
    attempting to reference SparkContext from a broadcast variable|SparkContext should only be created and accessed on
    the driver|This RDD lacks a SparkContext|CONTEXT_ONLY_VALID_ON_DRIVER
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A task's function uses the SparkContext, a SparkSession or another RDD, which only the driver can do.{error}
  advice: Use a join, or collect the small data set and broadcast it.
  retry: NEVER
  example: 'RuntimeError: It appears that you are attempting to reference SparkContext from a broadcast variable, action, or transformation.'
- id: python-numpy-in-row
  pattern: expected zero arguments for construction of ClassDict
  framework: SPARK
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Python function returned an object, often a NumPy value, that Spark can't convert.{error}
  advice: Return plain Python values, with float(), int() or tolist(), that match the declared type.
  retry: NEVER
  example: 'PickleException: expected zero arguments for construction of ClassDict (for numpy.dtype)'
- id: python-arrow-on-new-java
  pattern: 'sun\.misc\.Unsafe or java\.nio\.DirectByteBuffer'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Arrow can't use direct memory on this Java release.{error}
  advice: >-
    Add -Dio.netty.tryReflectionSetAccessible=true to the JVM options. On Java 21, it takes a newer Arrow, or a
    JAVA_HOME with Java 17.
  advice-spark: The options are in spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  retry: NEVER
  example: 'java.lang.UnsupportedOperationException: sun.misc.Unsafe or java.nio.DirectByteBuffer.<init>(long, int) not available'
- id: python-jvm-class-missing
  pattern: '''JavaPackage'' object is not callable|does not exist in the JVM'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Python called a Java class that the JVM doesn't have.{error}
  advice: >-
    Ship the library's jar with --jars or --packages. If the class is Spark's own, install the pyspark package of the
    same release as the cluster's Spark, and check PYTHONPATH.
  retry: NEVER
  example: 'TypeError: ''JavaPackage'' object is not callable'
- id: pyspark-jvm-gone
  pattern: 'Answer from Java side is empty|Py4JNetworkError: '
  framework: SPARK
  role: DRIVER
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  confidence: LIKELY
  killer: SELF
  summary: The driver's JVM ended or stopped answering, so Python lost it.{error}
  advice: >-
    Look above this for an OutOfMemoryError or a kill. The usual fix is more spark.driver.memory, or bringing less data
    to the driver.
  retry: NEVER
  example: 'py4j.protocol.Py4JNetworkError: Answer from Java side is empty'
- id: python-encoding
  pattern: '''ascii'' codec can''t (?:en|de)code'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Python used ASCII for text that is not ASCII.{error}
  advice: A container has no locale. Set PYTHONIOENCODING=utf-8 and LANG=C.UTF-8 in its environment.
  advice-spark: Use the prefixes spark.yarn.appMasterEnv. and spark.executorEnv. for that.
  retry: NEVER
  example: 'UnicodeEncodeError: ''ascii'' codec can''t encode character u''\xe9'' in position 3'
- id: python-file-missing
  pattern: '\[Errno 2\] No such file or directory'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A local file is missing on the node.{error}
  advice: Python's open() doesn't read HDFS. Open the file by its bare name, and ship it with the job.
  advice-spark: Use --files for that.
  advice-mapreduce: Use -files for that.
  retry: NEVER
  example: 'FileNotFoundError: [Errno 2] No such file or directory: ''config.json'''
- id: python-home-not-writable
  pattern: 'Permission denied: ''/(?:home/)?\.'
  rank: COMMON_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A Python library tried to write in a home folder, which a container doesn't have.{error}
  advice: Set HOME, or that library's own variable such as PYTHON_EGG_CACHE, to . in the container's environment.
  advice-spark: Use the prefixes spark.yarn.appMasterEnv. and spark.executorEnv. for that.
  retry: NEVER
  example: 'PermissionError: [Errno 13] Permission denied: ''/home/.cache'''
- id: pyspark-frame
  pattern: '/pyspark(?:\.|/)|py4j\.protocol\.|pyspark\.(?:errors|sql)\.'
  framework: SPARK
  example: File "/opt/spark/python/lib/pyspark.zip/pyspark/worker.py", line 1, in main
