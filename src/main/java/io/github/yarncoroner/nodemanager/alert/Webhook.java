package io.github.yarncoroner.nodemanager.alert;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.AlertChange;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.store.publish.Answer;
import io.github.yarncoroner.store.publish.HttpCall;
import io.github.yarncoroner.store.publish.Sink;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Posts each change of an alert as JSON. */
public final class Webhook implements Sink {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration TOO_OLD = Duration.ofDays(1);

  /** These refuse the message itself. Any other failure may be mended at the receiver. */
  private static final Set<Integer> REFUSALS = ImmutableSet.of(400, 413, 415, 422);

  /**
   * Google Chat refuses a message with any field that it doesn't know, so it gets only the text.
   */
  private static final Pattern GOOGLE_CHAT = Pattern.compile("/v1/spaces/[^/]+/messages\\?");

  private final String url;
  private final ServiceClock clock;

  public Webhook(String url, ServiceClock clock) {
    this.url = url;
    this.clock = clock;
  }

  @Override
  public Map<Entry, Answer> send(List<Entry> entries) throws IOException {
    Map<Entry, Answer> answers = new HashMap<>();
    for (Entry entry : entries) {
      answers.put(entry, send((AlertChange) entry));
    }
    return answers;
  }

  private Answer send(AlertChange change) throws IOException {
    if (change.time().plus(TOO_OLD).isBefore(clock.now())) {
      return Answer.never("it has waited for a day");
    }
    int status;
    try (HttpCall call = HttpCall.post(url, TIMEOUT, body(change))) {
      status = call.status();
    } catch (IOException failure) {
      // The URL may hold a token, so it is not logged.
      throw new IOException(Problem.reason(failure).replace(url, "its URL"));
    }
    if (REFUSALS.contains(status)) {
      return Answer.never("it answered " + status);
    }
    if (status / 100 != 2) {
      throw new IOException("it answered " + status);
    }
    return Answer.TAKEN;
  }

  private String body(AlertChange change) {
    if (GOOGLE_CHAT.matcher(url).find()) {
      return Json.write(ImmutableMap.of("text", ChatText.of(change)));
    }
    AlertState.Firing alert = change.alert();
    return Json.write(
        ImmutableMap.builder()
            .put("format", AlertState.FORMAT)
            .put("alert", alert.condition())
            .put("status", change.firing() ? "firing" : "resolved")
            .put("severity", alert.condition().severity())
            .put("node", change.node().orElse(""))
            .put("since", alert.since())
            .put("summary", alert.summary())
            .put("text", ChatText.of(change))
            .putAll(
                change.link().map(link -> ImmutableMap.of("link", link)).orElse(ImmutableMap.of()))
            .buildOrThrow());
  }
}
