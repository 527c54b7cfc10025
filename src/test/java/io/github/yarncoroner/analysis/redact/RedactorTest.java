package io.github.yarncoroner.analysis.redact;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.lab.Cases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final List<String> NAMES =
      List.of(
          "password",
          "DB_PASS",
          "PGPASSWORD",
          "dbPwd",
          "spark.hadoop.fs.s3a.secret.key",
          "fs.azure.account.key.a.blob.core.windows.net",
          "fs.azure.account.key.store1.dfs.core.windows.net",
          "fs.azure.account.key.files",
          "fs.azure.account.oauth2.refresh.token.name.dfs.core.chinacloudapi.cn",
          "fs.azure.sas.files.a.blob.core.windows.net",
          "apiKey",
          "client_secret",
          "AWS_SESSION_TOKEN",
          "access-token",
          "keyStorePassword",
          "pw");

  /** Shapes whose value is quoted or fenced, so that it may hold spaces. */
  private static final List<String> FENCED =
      """
      ['sqoop', '--NAME', 'VALUE', '--next']
      Command '('job', u'--NAME', u'VALUE')' returned non-zero exit status 1.
      [job, --NAME, VALUE, --next]
      List(job, --NAME, VALUE)
      ArrayBuffer((user,etl), (NAME,VALUE))
      {'NAME': 'VALUE', 'user': 'etl'}
      {"NAME":"VALUE"}
      "{\\"NAME\\": \\"VALUE\\"}"
      "{\\\\\\"NAME\\\\\\":\\\\\\"VALUE\\\\\\"}"
      {"name": "NAME", "value": "VALUE"}
      <property><name>NAME</name> <value>VALUE</value></property>
      <NAME>VALUE</NAME>
      <property name="NAME" value="VALUE"/>
      {&quot;NAME&quot;:&quot;VALUE&quot;}
      CREATE TABLE t USING jdbc OPTIONS (NAME 'VALUE', user 'etl')
      WITH ('NAME' = 'VALUE')
      spark.read.option("NAME", "VALUE").load()
      builder.NAME("VALUE")
      os.environ['NAME'] = 'VALUE'
      connect(host='db', NAME='VALUE')
      export NAME="VALUE"
      java '-DNAME=VALUE' Main
      job --NAME 'VALUE'
      Server=db;NAME={VALUE};Encrypt=yes
      {NAME=[VALUE], Accept=[*/*]}
      {'NAME': ('etl', 'VALUE')}
      {"NAME": ["a)]", "VALUE"]}
      get(url, NAME=BasicAuth('etl', 'VALUE'))
      new NAME("etl", "VALUE")
      NAME: VALUE
      """
          .lines()
          .toList();

  private static final List<String> BARE =
      List.of(
          "java -DNAME=VALUE Main",
          "job --NAME VALUE --next",
          "Map(NAME -> VALUE, user -> etl)",
          "{user=etl, NAME=VALUE}",
          "jdbc:mysql://db/x?user=u&NAME=VALUE&ssl=1",
          "jdbc:sqlserver://db;NAME=VALUE;user=u",
          "login with NAME = VALUE failed",
          "job --NAME\nVALUE");

  private static final List<String> NAMELESS =
      List.of(
          "https://user:VALUE@host/path",
          "s3a://AKIDEXAMPLE:VALUE@bucket/key",
          "sent Authorization: Basic VALUE",
          "jdbc:oracle:thin:scott/VALUE@db",
          "https://x.example/c?sv=1&sig=VALUE",
          "https://b.example/k?X-Amz-Signature=VALUE&a=1",
          "CREATE USER etl IDENTIFIED BY 'VALUE'",
          "mysql -u etl -pVALUE db",
          "['beeline', '-n', 'etl', '-p', 'VALUE']",
          "curl -u etl:VALUE host",
          "curl -suetl:VALUE host",
          "fetch --user=etl:VALUE host",
          "['fetch', '--proxy-user', 'etl:VALUE']",
          "basic.auth.user.info=etl:VALUE",
          "{Authorization=[Basic VALUE]}",
          "Illegal character(s) in message header value: Basic VALUE",
          "ValueError: Invalid header value b'Token VALUE'",
          "sent Cookie: theme=dark; lang=en; session=VALUE",
          "{Cookie=[theme=dark; session=VALUE]}",
          "cookies={'theme': 'dark', 'session': 'VALUE'}",
          "jdbc:oracle:thin:c##etl/VALUE@db",
          "jdbc:oracle:thin:ops$etl[app]/VALUE@//db:1521/x",
          "aws configure set aws_secret_access_key VALUE --profile etl",
          "fs.s3a.secret.key VALUE",
          "spark.hadoop.javax.jdo.option.ConnectionPassword \t VALUE",
          "fs.azure.account.key.store1.blob.core.windows.net VALUE",
          "setenv GITHUB_TOKEN VALUE",
          "machine db login etl password VALUE",
          "-----BEGIN RSA PRIVATE KEY-----\nVALUE\n-----END RSA PRIVATE KEY-----");

  /** Shapes of a token, which has only letters and digits. */
  private static final List<String> TOKENS =
      List.of(
          "fatal: unable to access 'https://VALUE@git.example/etl.git/'",
          "git+https://VALUE:x-oauth-basic@git.example/etl.git",
          "the server refused Basic VALUE==",
          "Incorrect API key provided: sk-proj-VALUE",
          "refused " + "A+/".repeat(20) + "VALUE==");

  private final Redactor redactor = new Redactor(List.of());

  @Provide
  Arbitrary<String> middles() {
    return Arbitraries.strings()
        .withChars("ab01/+=@#!$%&*-_.:~")
        .ofMaxLength(12)
        .filter(text -> !text.matches(".*&[\\w.-]+=.*"));
  }

  /** Each secret has two ends that can be told, so that half a mask fails too. */
  @Property(seed = "1", tries = 25)
  void noSecretReachesAFindingOrTheCommandThatIsSaved(@ForAll("middles") String middle) {
    List<String> texts = new ArrayList<>();
    for (String name : NAMES) {
      FENCED.forEach(
          shape ->
              texts.add(shape.replace("NAME", name).replace("VALUE", "Zq9" + middle + " xK7")));
      BARE.forEach(
          shape -> texts.add(shape.replace("NAME", name).replace("VALUE", "Zq9" + middle + "xK7")));
    }
    NAMELESS.forEach(shape -> texts.add(shape.replace("VALUE", "Zq9" + middle + "xK7")));

    String token = "Zq9" + Strings.padEnd(middle.replaceAll("[^a-z0-9]", "Q"), 20, 'w') + "xK7";
    TOKENS.forEach(shape -> texts.add(shape.replace("VALUE", token)));

    for (String text : texts) {
      String clean = redactor.clean(text);
      assertThat(clean)
          .as(text)
          .doesNotContain("Zq9", "xK7")
          .contains(Redactor.MASK)
          .isEqualTo(redactor.clean(clean));
    }
    String text = texts.get(Math.floorMod(middle.hashCode(), texts.size()));
    Death death =
        Cases.witnessed(
            2,
            1,
            "job --password Zq9xK7",
            text,
            "Exception in thread \"main\" java.io.IOException:\n" + text);
    assertThat(Json.write(Cases.judge(death)) + Json.write(redactor.clean(death.launch())))
        .doesNotContain("Zq9", "xK7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.OutOfMemoryError: Java heap space",
        "-Djava.io.tmpdir={{PWD}}/tmp PWD=/data/a",
        "spark://CoarseGrainedScheduler@w:1",
        "hdfs://nn:8020/user/etl@EXAMPLE.COM",
        "KeyError: 'customer_id'",
        "SecretManager$InvalidToken: Token has expired",
        "at org.apache.hadoop.conf.Configuration.getPassword(Configuration.java:2402)",
        "Access denied for user 'etl' (using password: YES)",
        "Kind: HDFS_DELEGATION_TOKEN, Service: ns",
        "NoSuchMethodError: org.apache.hadoop.conf.Configuration.getPassword(Ljava/lang/String;)[C",
        "NoSuchMethodError: 'char[] org.example.Conf.getPassword(java.lang.String, int)'",
        "Py4JException: Method getToken([class java.lang.String]) does not exist",
        "because the return value of \"Conf.getPassword(String)\" is null",
        "JsonParseException: Unrecognized token 'foo': was expecting ('true', 'false' or 'null')",
        "bash: syntax error near unexpected token `('",
        "SQLSyntaxErrorException: unexpected token: FROM",
        "Cannot deserialize from Object value (token `JsonToken.START_OBJECT`)",
        "Path does not exist: /data/sk-customer-orders-20240101-final",
        "Table not found: hf_customer_orders_20240101_final",
        "/data/top-secret 2024/db_password does not exist",
        "FATAL: password authentication failed for user \"etl\"",
        "Basic authentication failed, and Bearer authentication is off",
        "fs.s3a.secret.key is not set, and DB_PASSWORD must be",
        "Set AWS_SECRET_KEY (or AWS_SECRET_ACCESS_KEY) and spark.db.password instead",
        "No value for fs.s3a.secret.key. Giving up",
        "fs.azure.account.key.store1.dfs.core.windows.net not found",
        "fs.azure.account.auth.type.store1.dfs.core.windows.net=OAuth",
        "class org.apache.hadoop.security.token.Token NotSerializable",
        "token (token for etl: HDFS_DELEGATION_TOKEN owner=etl, renewer=yarn) is expired",
        "PriviledgedActionException as:etl (auth:KERBEROS) cause:SaslException",
        "abfss://raw@store1.dfs.core.windows.net/a https://example.com/~etl@2",
        "docker run --user=1000:1000 image",
        "--tokenizer bert-base-uncased --max-tokens 131072 --token-store memory",
        "--password-file /etc/db --partition-key day --pad-token zero --bypass cache",
        "spark.authenticate=true hadoop.security.credential.provider.path=jceks://file/a"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(redactor.clean(text)).isEqualTo(text);
    assertThat(Redactor.secretsIn(List.of(text.split(" ")))).isEmpty();
  }

  @Test
  void secretFromTheEnvironmentIsMaskedWhereItStandsBare() {
    Redactor knowing =
        new Redactor(
            Redactor.secretsIn(
                Map.of(
                    "DB_PASSWORD",
                    "hunter2hunter2",
                    "HADOOP_TOKEN_FILE_LOCATION",
                    "/data/tokens",
                    "LANG",
                    "en_US.UTF-8")));

    assertThat(knowing.clean("login hunter2hunter2 /data/tokens en_US.UTF-8"))
        .isEqualTo("login [redacted] /data/tokens en_US.UTF-8");
  }

  @Test
  void adviceThatKeepsOptionsDropsTheirSecrets() {
    Death death =
        Cases.witnessed(
            2,
            52,
            Cases.EXECUTOR.replace("-Xmx2g", "-Xmx2g '-Ddb.password=two words'"),
            "",
            "OutOfDirectMemoryError");

    assertThat(Json.write(Cases.judge(death)))
        .contains("-Ddb.password=[redacted]")
        .doesNotContain("words");
  }
}
