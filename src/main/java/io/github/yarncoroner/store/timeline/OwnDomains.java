package io.github.yarncoroner.store.timeline;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.apache.hadoop.yarn.api.records.timeline.TimelineDomain;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntity;
import org.apache.hadoop.yarn.client.api.TimelineClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Gives each entry a domain that the NodeManagers' user owns, and keeps the list of those domains
 * that readers go by. {@link Domains} says why.
 */
final class OwnDomains {
  /** A list expires like any entity, so a new one is written when the latest is this old. */
  private static final Duration LIST_AGE = Duration.ofHours(12);

  /** No user's name holds this, so it sets a random suffix apart from the usual name. */
  private static final String SUFFIX_MARK = "~";

  private static final int REMEMBERED_USERS = 10_000;

  private final V1Lookup lookup;
  private final Configuration conf;

  /** The domain that stands for each usual name. */
  private final Cache<String, String> chosen =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_USERS).build();

  private final Set<String> listed = new HashSet<>();
  private volatile Optional<String> warning = Optional.empty();

  OwnDomains(V1Lookup lookup, Configuration conf) {
    this.lookup = lookup;
    this.conf = conf;
  }

  /**
   * The owner is read back each time, because another user can take a name after Timeline's store
   * has been reset.
   */
  String forEntry(Entry entry, TimelineClient timeline) throws IOException, YarnException {
    String usual = Domains.of(entry);
    String domain = chosen.getIfPresent(usual);
    if (domain != null && isOwn(domain)) {
      return domain;
    }
    if (domain != null || !ownerOf(usual).isPresent()) {
      // The store may be a new one, without the list.
      listed.clear();
    }
    String readers = Domains.reader(entry).orElse(self());
    domain = claim(usual, readers, timeline) ? usual : substitute(usual, readers, timeline);
    if (!listed.contains(domain)) {
      publishList(timeline);
    }
    chosen.put(usual, domain);
    return domain;
  }

  boolean isOwn(String domain) throws IOException {
    return domain.startsWith(Domains.PREFIX) && ownerOf(domain).equals(Optional.of(self()));
  }

  /** Empty if there is no such domain, or if it is another's and this user is no admin. */
  private Optional<String> ownerOf(String domain) throws IOException {
    return lookup.get(Domains.pathOf(domain)).json.flatMap(Domains::ownerIn);
  }

  /** Returns false if another user has that name. */
  private boolean claim(String domain, String readers, TimelineClient timeline) throws IOException {
    if (!ownerOf(domain).orElse(self()).equals(self())) {
      return false;
    }
    try {
      put(domain, readers, timeline);
    } catch (YarnException refused) {
      // Hadoop's client doesn't say whether it was a 403, and the owner settles it.
      return isOwn(domain);
    }
    return isOwn(domain);
  }

  /** A domain in place of one whose usual name is taken. Another node may have made it already. */
  private String substitute(String usual, String readers, TimelineClient timeline)
      throws IOException, YarnException {
    String domain =
        all().stream()
            .filter(name -> name.equals(usual) || name.startsWith(usual + SUFFIX_MARK))
            .findFirst()
            .orElse(usual + SUFFIX_MARK + UUID.randomUUID());
    put(domain, readers, timeline);
    return domain;
  }

  private static void put(String id, String readers, TimelineClient timeline)
      throws IOException, YarnException {
    TimelineDomain domain = new TimelineDomain();
    domain.setId(id);
    domain.setDescription("Coroner's findings");
    domain.setWriters(self());
    domain.setReaders(readers);
    timeline.putDomain(domain);
  }

  private static String self() throws IOException {
    return UserGroupInformation.getLoginUser().getShortUserName();
  }

  /** Timeline lists the domains that the caller owns. */
  private SortedSet<String> all() throws IOException {
    return lookup
        .get(V1Archive.ROOT + "/domain")
        .json
        .map(Domains::idsIn)
        .orElseThrow(() -> new IOException("it doesn't list its domains"));
  }

  /** Writes a list of all own domains, unless the recent lists name them all. */
  void publishList(TimelineClient timeline) throws IOException, YarnException {
    boolean claimed = isOwn(Domains.OF_LISTS) || claim(Domains.OF_LISTS, "*", timeline);
    warning = claimed ? Optional.empty() : warningAbout(ownerOf(Domains.OF_LISTS));
    Set<String> own = all();
    long now = ServiceClock.SYSTEM.now().toEpochMilli();
    Set<String> named = new HashSet<>();
    lookup
        .get(
            V1Archive.ROOT
                + "/"
                + Domains.LIST_TYPE
                + "?fields=OTHERINFO&limit="
                + Domains.LISTS_READ
                + "&windowStart="
                + (now - LIST_AGE.toMillis()))
        .json
        .ifPresent(
            lists ->
                Http.objects(lists.get("entities"))
                    .forEach(list -> named.addAll(Domains.namedBy(list))));
    if (!named.containsAll(own)) {
      TimelineEntity list = new TimelineEntity();
      list.setEntityType(Domains.LIST_TYPE);
      // Another user could write first under an id that can be foreseen.
      list.setEntityId(UUID.randomUUID().toString());
      list.setDomainId(Domains.OF_LISTS);
      list.setStartTime(now);
      list.addOtherInfo("format", Entry.FORMAT);
      list.addOtherInfo(Domains.LIST_FIELD, new ArrayList<>(own));
      if (!timeline.putEntities(list).getErrors().isEmpty() && claimed) {
        throw new IOException("it refused the list of Coroner's domains");
      }
    }
    listed.clear();
    listed.addAll(own);
  }

  /** Without ACLs, or as an admin, that owner could write to any domain anyway. */
  private Optional<String> warningAbout(Optional<String> owner) {
    AccessControlList admins =
        new AccessControlList(conf.get(YarnConfiguration.YARN_ADMIN_ACL, "*"));
    if (!conf.getBoolean(YarnConfiguration.YARN_ACL_ENABLE, false)
        || admins.isAllAllowed()
        || owner.filter(admins.getUsers()::contains).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        "Timeline's domain "
            + Domains.OF_LISTS
            + " belongs to "
            + owner.orElse("another user")
            + ", who can therefore forge or hide findings. To take it back, stop Timeline and"
            + " delete its store.");
  }

  /** Present while the lists' domain is another user's. Any thread may ask. */
  Optional<String> warning() {
    return warning;
  }
}
