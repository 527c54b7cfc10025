package io.github.yarncoroner.store.timeline;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Names Coroner's domains in Timeline v1.
 *
 * <p>Any user may create a domain of any name, and stays its owner, so a name proves nothing. Only
 * the admins can see who owns a domain. For everyone else the NodeManagers publish a list of the
 * domains that they own, in one domain that they create when they first start.
 */
final class Domains {
  static final String PREFIX = "coroner-";

  /** Everyone may read this domain. It holds the lists. */
  static final String OF_LISTS = PREFIX + "domains";

  static final String LIST_TYPE = "CORONER_DOMAIN_LIST";
  static final String LIST_FIELD = "domains";

  /** Each list is complete when it is made. Several are read because nodes may write at once. */
  static final int LISTS_READ = 10;

  private Domains() {}

  /** The usual name of the domain that this user and the admins may read. */
  static String of(String user) {
    return PREFIX + "user-" + user;
  }

  static String of(Entry entry) {
    return reader(entry).map(Domains::of).orElse(PREFIX + "admins");
  }

  /** A name with a space, a comma or a star would mean other readers in an ACL. */
  static Optional<String> reader(Entry entry) {
    return entry.user().filter(user -> user.matches("[\\p{L}\\p{N}_.@$-]+"));
  }

  static String pathOf(String domain) {
    return V1Archive.ROOT + "/domain/" + Http.escape(domain);
  }

  /** The domains that a list names. Empty if it is outside the lists' own domain. */
  static List<String> namedBy(JsonObject list) {
    JsonElement names = V1Entities.info(list).get(LIST_FIELD);
    return V1Entities.domain(list).equals(OF_LISTS) && names != null && names.isJsonArray()
        ? names.getAsJsonArray().asList().stream()
            .filter(JsonElement::isJsonPrimitive)
            .map(JsonElement::getAsString)
            .collect(toList())
        : emptyList();
  }

  /**
   * At each start, a Hadoop 3.5 server picks whether it wraps this answer and the next in an
   * object.
   */
  static Optional<String> ownerIn(JsonObject answer) {
    return Json.text(Json.object(answer, "domain").orElse(answer), "owner");
  }

  /** Coroner's domains in an answer that lists a user's. The wrapped form gives one alone bare. */
  static SortedSet<String> idsIn(JsonObject answer) {
    JsonObject inner = Json.object(answer, "domains").orElse(answer);
    return Json.object(inner, "domains")
        .map(Collections::singletonList)
        .orElse(Http.objects(inner.get("domains")))
        .stream()
        .map(domain -> Json.text(domain, "id").orElse(""))
        .filter(id -> id.startsWith(PREFIX))
        .collect(toCollection(TreeSet::new));
  }
}
