-- A line "-- NAME SETTING..." starts a scenario. Every scenario begins with the statements above the first.
CREATE EXTERNAL TABLE orders (id INT) LOCATION '${hivevar:work}/orders';

-- success
SELECT id % 3, count(*) FROM orders GROUP BY id % 3;

-- heap-default
SET hive.map.aggr=false;
SET hive.vectorized.execution.enabled=false;
SELECT size(collect_list(rpad(id, 5000000, 'x'))) FROM orders WHERE id <= 170;

-- heap-xmx hive.tez.container.size=1024 hive.tez.java.opts=-Xmx400m
SET hive.map.aggr=false;
SET hive.vectorized.execution.enabled=false;
SELECT size(collect_list(rpad(id, 5000000, 'x'))) FROM orders WHERE id <= 85;

-- heap-pmem hive.tez.container.size=640
SET hive.map.aggr=false;
SET hive.vectorized.execution.enabled=false;
SELECT size(collect_list(rpad(id, 5000000, 'x'))) FROM orders WHERE id <= 105;

-- heap-hang tez.session.am.dag.submit.timeout.secs=60
SET hive.map.aggr=false;
SELECT size(collect_list(rpad(id, 85000, 'x'))) FROM orders;

-- pmem hive.tez.container.size=512 hive.tez.java.opts=-Xmx2g
SET hive.map.aggr=false;
SELECT size(collect_list(rpad(id, 50000, 'x'))) FROM orders;

-- partitions
CREATE EXTERNAL TABLE by_shop (id INT) PARTITIONED BY (shop INT);
INSERT INTO by_shop PARTITION (shop) SELECT id, id % 150 FROM orders;

-- udf
SELECT max(regexp_replace(id, if(id = 5000, '[0-9', '0'), '')) FROM orders;

-- transform
SELECT TRANSFORM (id) USING 'python3 -c "import sys; [print({}[line.strip()]) for line in sys.stdin]"' AS price FROM orders;

-- first-fails hive.cli.errors.ignore=true
SELECT assert_true(id < 5000) FROM orders;
SELECT id % 3, count(*) FROM orders GROUP BY id % 3;


-- long-session hive.cli.errors.ignore=true
SELECT * FROM orders WHERE assert_true(id < 5000) IS NOT NULL;
SELECT count(*) FROM orders WHERE id > 1;
SELECT count(*) FROM orders WHERE id > 2;
SELECT count(*) FROM orders WHERE id > 3;
SELECT count(*) FROM orders WHERE id > 4;
