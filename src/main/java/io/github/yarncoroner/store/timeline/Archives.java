package io.github.yarncoroner.store.timeline;

import static java.util.Arrays.asList;

import com.google.common.primitives.Ints;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import java.util.Optional;

/** Opens a Timeline server for reading, whichever version it is. */
public final class Archives {
  private Archives() {}

  public static Archive open(Site site, String address) {
    String url =
        (address.contains("://") ? address : "http://" + address)
            .replaceFirst("(?:/ws/v[12]/timeline)?/*$", "");
    if (!url.matches("https?://.+")) {
      throw new Problem(
          address + " is no address of a Timeline server.",
          "Give one such as http://timeline:8188.");
    }
    Http http = new Http(site);
    for (boolean v2 : asList(site.timelineIsV2(), !site.timelineIsV2())) {
      if (http.get(url, v2 ? V2Archive.ROOT : V1Archive.ROOT)
          .filter(JsonElement::isJsonObject)
          .isPresent()) {
        return v2 ? new V2Archive(http, site, url) : new V1Archive(http, site, url);
      }
    }
    throw Http.notTimeline(url);
  }

  /**
   * Asks the ResourceManager alone, since any user can write what Timeline says of an application.
   */
  public static Optional<ApplicationEnd> inResourceManager(Site site, String application) {
    return new Applications(new Http(site), site, id -> Optional.empty(), (since, reader) -> {})
        .end(application);
  }

  static Optional<RecordedEnd> recordedEnd(JsonObject info) {
    return Json.text(info, "YARN_CONTAINER_EXIT_STATUS")
        .map(Ints::tryParse)
        .map(
            status ->
                ImmutableRecordedEnd.of(
                    status, Json.text(info, "YARN_CONTAINER_DIAGNOSTICS_INFO").orElse("")));
  }
}
