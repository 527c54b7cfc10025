# DistCp, Sqoop and Oozie.
- id: distcp-checksum-mismatch
  pattern: Check-?sum mismatch between
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The checksums of a file and its copy differ.{error}
  advice: >-
    They always differ if the block size, erasure coding or encryption does. Keep the block size with -pb, or compare
    with -Ddfs.checksum.combine.mode=COMPOSITE_CRC. -update -skipcrccheck skips the check.
  retry: NEVER
  example: 'java.io.IOException: Checksum mismatch between hdfs://a/part-0 and hdfs://b/.distcp.tmp'
- id: distcp-length-mismatch
  pattern: Mismatch in length of source
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A file changed while DistCp copied it.{error}
  advice: Copy from a snapshot, or leave out open files with -filters. -i goes on after such a failure.
  retry: SAME
  example: 'java.io.IOException: Mismatch in length of source:hdfs://a/log and target:hdfs://b/.distcp.tmp'
- id: distcp-duplicate-file
  pattern: 'would cause duplicates\. Aborting'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Two source files would have the same target.{error}
  advice: Copy their folders one at a time, or without -update and -overwrite.
  retry: NEVER
  example: 'DuplicateFileException: File hdfs://a/x/f and hdfs://a/y/f would cause duplicates. Aborting'
- id: sqoop-row-unparsable
  pattern: Can't parse input data
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A line of the export doesn't fit the table's columns.{error}
  advice: >-
    Check --input-fields-terminated-by and --columns. For Hive's NULLs, set --input-null-string and
    --input-null-non-string to '\\N'.
  retry: NEVER
  example: 'java.lang.RuntimeException: Can''t parse input data: ''abc'''
- id: sqoop-no-split-column
  pattern: 'No primary key could be found for table|Generating splits for a textual index column'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Sqoop has no column to split the import by.{error}
  advice: >-
    Name a numeric column with --split-by, or use -m 1. A text column needs
    -Dorg.apache.sqoop.splitter.allow_text_splitter=true.
  retry: NEVER
  example: 'Import failed: No primary key could be found for table orders. Please specify one with --split-by'
- id: sqoop-unknown-type
  pattern: 'No Java type for SQL type|Hive does not support the SQL type for column'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Sqoop doesn't know a column's type.{error}
  advice: Name one with --map-column-java or --map-column-hive.
  retry: NEVER
  example: 'java.io.IOException: Hive does not support the SQL type for column payload'
- id: oozie-output-too-large
  pattern: 'Output data (?:size \S+ )?exceeds (?:its limit|maximum)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: An action's captured output is too large.{error}
  advice: Print less, remove capture-output, or ask the admin to raise oozie.action.max.output.data.
  retry: NEVER
  example: 'java.io.IOException: Output data exceeds its limit [2048]'
- id: oozie-frame
  pattern: 'org\.apache\.oozie\.action\.'
  clue: OOZIE
  example: at org.apache.oozie.action.hadoop.LauncherMain.run(LauncherMain.java:1)
- id: sqoop-frame
  pattern: 'org\.apache\.sqoop\.'
  clue: SQOOP
  example: at org.apache.sqoop.Sqoop.main(Sqoop.java:1)
