# Kerberos, tokens and permissions.
- id: hadoop-token-expired
  pattern: 'token \((?s:.*?)\) (?:is expired|can''t be found in cache)|Token has expired'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who}''s delegation token had expired, or was cancelled.{error}'
  advice: >-
    A token lasts for dfs.namenode.delegation.token.max-lifetime, 7 days by default. A job that runs longer needs a
    keytab.
  advice-spark: Submit with --principal and --keytab.
  advice-flink: Set security.kerberos.login.keytab and security.kerberos.login.principal.
  advice-mapreduce: >-
    If one job starts another with the same token, set mapreduce.job.complete.cancel.delegation.tokens=false.
  retry: SAME
  example: 'SecretManager$InvalidToken: token (HDFS_DELEGATION_TOKEN owner=etl) is expired'
- id: hadoop-no-credentials
  pattern: >-
    Failed to find any Kerberos tgt|Client cannot authenticate via:\[|GSSException: No valid credentials
    provided|Delegation Token can be issued only with kerberos
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: '{Who} had no Kerberos ticket or token for a service that it called.{error}'
  advice: Run kinit before you submit. A container has only the tokens that were fetched then.
  advice-spark: >-
    Name a second HDFS in spark.kerberos.access.hadoopFileSystems. For other services, submit with --principal and
    --keytab.
  advice-flink: Set security.kerberos.login.keytab and security.kerberos.login.principal.
  advice-oozie: Give the action a credentials section for that service (hcat, hive2 or hbase).
  advice-mapreduce: Name a second HDFS in mapreduce.job.hdfs-servers.
  advice-tez: Name a second HDFS in tez.job.fs-servers.
  advice-other: For other services, give the job a keytab.
  retry: NEVER
  example: 'AccessControlException: Client cannot authenticate via:[TOKEN, KERBEROS]'
- id: hdfs-permission-denied
  pattern: 'Permission denied: user=([^,\s]+), access=(\w+), inode="([^"]*)"'
  rank: REASON
  cause: APPLICATION_ERROR
  killer: SELF
  summary: 'HDFS denied permission: $1 lacks $2 access to $3.'
  advice: >-
    Use another path, or have its owner give $1 access with hdfs dfs -chown, hdfs dfs -chmod or hdfs dfs -setfacl.
    Without Kerberos, HADOOP_USER_NAME sets the job's user.
  retry: NEVER
  example: 'AccessControlException: Permission denied: user=etl, access=WRITE, inode="/warehouse":hive:hive:drwxr-xr-x'
- id: kerberos-login-failed
  pattern: >-
    Unable to obtain password from user|Login failure for|failure to login: for principal|Pre-authentication information
    was invalid|Client not found in Kerberos database
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The login from a keytab failed.{error}
  advice: >-
    Check with klist -kt that the keytab holds that principal. It must be shipped with the job, and named by its path in
    the container.
  advice-spark: >-
    Use --principal and --keytab. For a JAAS file, ship both with --files, and set java.security.auth.login.config in
    the extraJavaOptions settings.
  advice-flink: Set security.kerberos.login.keytab and security.kerberos.login.principal.
  retry: NEVER
  example: 'javax.security.auth.login.LoginException: Unable to obtain password from user'
- id: kerberos-server-unknown
  pattern: >-
    Server not found in Kerberos database|Server has invalid Kerberos principal|Failed to specify server.s Kerberos
    principal|Can.t get Master Kerberos principal
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The service's Kerberos principal is wrong or missing.{error}
  advice: >-
    Use the service's full host name, and check that HADOOP_CONF_DIR holds the cluster's own files, with
    dfs.namenode.kerberos.principal and yarn.resourcemanager.principal. For another realm, check krb5.conf and
    dfs.namenode.kerberos.principal.pattern.
  retry: NEVER
  example: 'GSSException: Server not found in Kerberos database (7) - LOOKING_UP_SERVER'
- id: kerberos-realm-unknown
  pattern: 'Can.t get Kerberos realm|Cannot locate (?:default realm|KDC)'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: Kerberos has no configuration on this node.{error}
  advice: Put a krb5.conf with a default_realm on every node, or ship one and name it with -Djava.security.krb5.conf.
  retry: NEVER
  example: 'KrbException: Cannot locate default realm'
- id: kerberos-clock-skew
  pattern: Clock skew too great
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: This node's clock is too far from the Kerberos server's.{error}
  audience: ADMIN
  advice: Keep the clocks in step with NTP or chrony.
  retry: SAME
  example: 'KrbException: Clock skew too great (37)'
- id: hadoop-simple-auth
  pattern: 'SIMPLE authentication is not enabled|Server asks us to fall back to SIMPLE auth'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: One side uses Kerberos, and the other does not.{error}
  advice: >-
    Check hadoop.security.authentication in the job's core-site.xml. To reach a cluster without Kerberos from one with
    it, set {hadoop}ipc.client.fallback-to-simple-auth-allowed=true.
  retry: NEVER
  example: 'AccessControlException: SIMPLE authentication is not enabled. Available:[TOKEN, KERBEROS]'
- id: hadoop-proxy-user
  pattern: 'is not allowed to impersonate|Unauthorized connection for super-user'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A service may not act for this user.{error}
  audience: ADMIN
  advice: Allow it with hadoop.proxyuser.USER.hosts and hadoop.proxyuser.USER.groups in core-site.xml.
  retry: NEVER
  example: 'AuthorizationException: User: hive is not allowed to impersonate etl'
- id: jaas-entry-missing
  pattern: 'Could not find a ''?KafkaClient''? entry|Unable to locate a login configuration'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: The JAAS configuration is missing.{error}
  advice: >-
    Set sasl.jaas.config for the Kafka client, or ship a JAAS file and name it with -Djava.security.auth.login.config.
  advice-spark: >-
    Ship it with --files, and add the option to spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
  advice-flink: Add KafkaClient to security.kerberos.login.contexts.
  retry: NEVER
  example: 'IllegalArgumentException: Could not find a ''KafkaClient'' entry in the JAAS configuration.'
- id: tls-not-trusted
  pattern: 'PKIX path (?:building|validation) failed|CERTIFICATE_VERIFY_FAILED'
  rank: KNOWN_ERROR
  cause: APPLICATION_ERROR
  killer: SELF
  summary: A server's certificate is not trusted on this node.{error}
  advice: >-
    Import its CA with keytool into a truststore, ship that with the job, and name it with -Djavax.net.ssl.trustStore.
    Python reads SSL_CERT_FILE.
  retry: NEVER
  example: 'SSLHandshakeException: PKIX path building failed: unable to find valid certification path'
