package io.github.yarncoroner.lab;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** MIT's KDC on a loopback port, with a keytab for each principal. */
public final class Kdc implements AutoCloseable {
  public static final String REALM = "CORONER.TEST";

  private final Path folder;
  private final Process process;

  public Kdc(Path folder, Map<String, String> lifeByPrincipal) throws Exception {
    this.folder = Files.createDirectories(folder);
    Files.writeString(
        config(),
        """
        [libdefaults]
          default_realm = %1$s
          dns_lookup_kdc = false
          dns_lookup_realm = false
          udp_preference_limit = 1
          clockskew = 2
        [kdcdefaults]
          kdc_listen = 127.0.0.1:%2$d
          kdc_tcp_listen = 127.0.0.1:%2$d
        [realms]
          %1$s = {
            kdc = 127.0.0.1:%2$d
            database_name = %3$s/database
            key_stash_file = %3$s/stash
          }
        """
            .formatted(REALM, Lab.freePort(), folder));
    String environment =
        "export PATH=$PATH:/usr/sbin KRB5_CONFIG="
            + config()
            + " KRB5_KDC_PROFILE="
            + config()
            + "; ";
    Shell.sh(environment + "kdb5_util create -s -P master");
    for (Map.Entry<String, String> each : lifeByPrincipal.entrySet()) {
      Shell.sh(
          environment
              + "kadmin.local addprinc -randkey -maxlife "
              + each.getValue()
              + " "
              + each.getKey()
              + "; kadmin.local ktadd -k "
              + keytab(each.getKey())
              + " "
              + each.getKey());
    }
    process =
        new ProcessBuilder("bash", "-c", environment + "exec krb5kdc -n")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("kdc.log").toFile())
            .start();
  }

  public Path config() {
    return folder.resolve("krb5.conf");
  }

  public Path keytab(String principal) {
    return folder.resolve(principal.replace('/', '-') + ".keytab");
  }

  /** The environment of a user who has not run kinit. */
  public Map<String, String> withoutTicket(String name) {
    return Map.of(
        "KRB5_CONFIG",
        config().toString(),
        "KRB5CCNAME",
        "FILE:" + folder.resolve(name + ".cache"));
  }

  public Map<String, String> kinit(String user) throws Exception {
    Shell.run(withoutTicket(user), List.of("kinit", "-kt", keytab(user).toString(), user))
        .checked();
    return withoutTicket(user);
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
