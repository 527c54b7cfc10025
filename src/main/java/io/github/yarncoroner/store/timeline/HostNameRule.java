package io.github.yarncoroner.store.timeline;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;

/**
 * The values of hadoop.ssl.hostname.verifier. The JDK asks only after its own check has failed.
 * Unlike that check, each of these accepts a certificate's common name beside its alternative
 * names.
 */
enum HostNameRule implements HostnameVerifier {
  /** A wildcard stands for any number of levels. */
  DEFAULT,
  /** The same, and any name will do for this machine's loopback address. */
  DEFAULT_AND_LOCALHOST,
  /** A wildcard stands for one level. */
  STRICT,
  /** The same, and every common name counts, not only the first. */
  STRICT_IE6,
  ALLOW_ALL;

  private static final int DNS_NAME = 2;
  private static final Set<String> LOCALHOST =
      ImmutableSet.of("localhost", "localhost.localdomain", "127.0.0.1", "::1");

  @Override
  public boolean verify(String givenHost, SSLSession session) {
    String host = Ascii.toLowerCase(givenHost);
    if (this == ALLOW_ALL || (this == DEFAULT_AND_LOCALHOST && LOCALHOST.contains(host))) {
      return true;
    }
    try {
      return namesIn((X509Certificate) session.getPeerCertificates()[0]).stream()
          .anyMatch(name -> covers(Ascii.toLowerCase(name), host));
    } catch (SSLPeerUnverifiedException
        | CertificateParsingException
        | InvalidNameException unreadable) {
      return false;
    }
  }

  private List<String> namesIn(X509Certificate certificate)
      throws CertificateParsingException, InvalidNameException {
    List<String> names = new ArrayList<>();
    for (Rdn part :
        Lists.reverse(new LdapName(certificate.getSubjectX500Principal().getName()).getRdns())) {
      if (part.getType().equals("CN") && (names.isEmpty() || this == STRICT_IE6)) {
        names.add(part.getValue().toString());
      }
    }
    if (certificate.getSubjectAlternativeNames() != null) {
      for (List<?> typeAndName : certificate.getSubjectAlternativeNames()) {
        if (typeAndName.get(0).equals(DNS_NAME)) {
          names.add(typeAndName.get(1).toString());
        }
      }
    }
    return names;
  }

  private boolean covers(String name, String host) {
    // A wildcard never stands for part of an IP address.
    if (!name.matches("\\*\\..*\\D")) {
      return name.equals(host);
    }
    String domain = name.substring(1);
    return (this == STRICT || this == STRICT_IE6)
        ? host.replaceFirst("^[^.]*", "").equals(domain)
        : host.endsWith(domain);
  }
}
