package io.github.yarncoroner.store.timeline;

import com.google.common.base.Suppliers;
import io.github.yarncoroner.common.model.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Tells a reader which entities the NodeManagers wrote. timeline.js has the same rule. */
final class TrustedDomains {
  private final Supplier<Set<String>> listed;
  private final Function<String, Optional<String>> ownerOf;
  private final Map<String, Optional<String>> owners = new HashMap<>();

  /**
   * @param listed the domains that the NodeManagers have listed as their own
   * @param ownerOf a domain's owner, if the reader may see it
   */
  TrustedDomains(Supplier<Set<String>> listed, Function<String, Optional<String>> ownerOf) {
    this.listed = Suppliers.memoize(listed::get);
    this.ownerOf = ownerOf;
  }

  boolean holdsOurs(String domain, Entry entry) {
    if (listed.get().isEmpty()) {
      // Only nodes that publish no list have written here, so the name is all there is to go by.
      return domain.equals(Domains.of(entry));
    }
    // A list takes up to an hour to name a domain that such a node created. An admin needn't wait.
    return listed.get().contains(domain)
        || (domain.startsWith(Domains.PREFIX)
            && owner(domain).isPresent()
            && owner(domain).equals(owner(Domains.OF_LISTS)));
  }

  private Optional<String> owner(String domain) {
    return owners.computeIfAbsent(domain, ownerOf);
  }
}
