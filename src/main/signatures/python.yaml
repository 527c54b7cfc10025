# What Python says.

- id: python-memory-error
  pattern: '(?:^|[\s:])(?:[\w.]+\.)?(?:_?Array|Arrow)?MemoryError\b'
  rank: RESOURCE
  cause: PYTHON_MEMORY_ERROR
  killer: SELF
  summary: A Python process raised MemoryError, and that failed this {noun}.
  retry: ADVISED
  example: [MemoryError, 'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 9 GiB']
- id: python-module-missing
  pattern: 'No module named ''?([\w.]+)'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} failed because its Python has no module $1.
  advice: >-
    Install $1 for the Python that runs on the nodes, or ship it with the job (--py-files, or an environment in
    --archives).
  retry: NEVER
  example: "ModuleNotFoundError: No module named 'pandas'"
- id: python-versions-differ
  pattern: 'Python in worker has different version'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This {noun} failed because the driver and the executors run different Python releases.
  setting: spark.pyspark.python
  advice: Point this at one Python that every node has, and unset PYSPARK_DRIVER_PYTHON.
  retry: NEVER
  example: 'RuntimeError: Python in worker has different version 3.9 than that in driver 3.11'
- id: python-crash
  pattern: 'Fatal Python error: (Segmentation fault|Aborted|Bus error|Illegal instruction)'
  rank: CRASH
  cause: NATIVE_CRASH
  killer: SELF
  summary: This {noun}'s Python crashed in native code ($1).
  advice: 'The first frame under "Current thread" names the extension at fault. Upgrade or rebuild it: {logs}'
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
  summary: A Python exception failed this {noun}.{error}
  advice: 'The traceback''s last frame shows the file and line that raised it: {logs}'
  retry: NEVER
  example: "Traceback (most recent call last):\n  File \"job.py\", line 3, in <module>\nKeyError: 'customer_id'"
