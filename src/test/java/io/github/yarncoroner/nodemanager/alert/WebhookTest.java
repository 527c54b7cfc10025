package io.github.yarncoroner.nodemanager.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.ImmutableAlertChange;
import io.github.yarncoroner.common.model.ImmutableFiring;
import io.github.yarncoroner.lab.FakeClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookTest {
  private static final String SUMMARY =
      "The node ran out of memory, and python3.11 (pid 7) was killed at 2026-05-02T03:14:07Z.";

  private final FakeClock clock = new FakeClock();

  private ImmutableAlertChange change(String summary) {
    return ImmutableAlertChange.builder()
        .alert(
            ImmutableFiring.builder()
                .condition(Condition.NODE_OOM)
                .since(clock.now())
                .lastSeen(clock.now())
                .summary(summary)
                .build())
        .firing(true)
        .time(clock.now())
        .node("worker-01")
        .build();
  }

  private JsonObject postedTo(String path, ImmutableAlertChange change) throws IOException {
    AtomicReference<String> body = new AtomicReference<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          body.set(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    try {
      new Webhook("http://127.0.0.1:" + server.getAddress().getPort() + path, clock)
          .send(List.of(change));
    } finally {
      server.stop(0);
    }
    return JsonParser.parseString(body.get()).getAsJsonObject();
  }

  @Test
  void theTextComesBesideTheFieldsThatProgramsRead() throws IOException {
    JsonObject body =
        postedTo("/services/T1/B1/x", change(SUMMARY).withLink("http://t/coroner/#node=worker-01"));

    assertThat(body.keySet())
        .containsExactly(
            "format", "alert", "status", "severity", "node", "since", "summary", "text", "link");
    assertThat(body.get("text").getAsString())
        .isEqualTo(
            "Critical: NODE_OOM on worker-01. `" + SUMMARY + "` http://t/coroner/#node=worker-01");
  }

  @Test
  void googleChatGetsTheTextAlone() throws IOException {
    JsonObject body =
        postedTo("/v1/spaces/AAAA/messages?key=k&token=t", change(SUMMARY).withFiring(false));

    assertThat(body.keySet()).containsExactly("text");
    assertThat(body.get("text").getAsString()).startsWith("Resolved: NODE_OOM on worker-01. ");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          # A ^ stands for a zero-width space.
          Slack's mention       ; <!channel>        ; "&lt;!channel&gt;"
          Google Chat's mention ; <users/all>       ; "&lt;users/all&gt;"
          Mattermost's mention  ; @all              ; @^all
          one as an entity      ; "&#64;all"        ; "&amp;#^64;all"
          a link in brackets    ; <http://a.co|b>   ; "&lt;http:^//a.^co|b&gt;"
          a Markdown link       ; [b](//a)          ; [b]^(//a)
          a bare host           ; www.example.com   ; www.^example.^com
          an IP address         ; 10.1.2.3/x        ; 10.^1.^2.3/x
          an e-mail address     ; mailto:a@b.co     ; mailto:^a@^b.^co
          the end of the span   ; ` @here `         ; ' @^here '
          """)
  void whatAJobChoseCannotMentionOrLink(String claim, String summary, String expected)
      throws IOException {
    JsonObject body = postedTo("/hooks/x", change(summary));

    assertThat(body.get("text").getAsString())
        .endsWith(". `" + expected.replace('^', '\u200b') + "`");
    assertThat(body.get("summary").getAsString()).isEqualTo(summary);
  }

  @Property(seed = "24", tries = 300)
  void anySummaryStaysInOneCodeSpanOnOneLine(
      @ForAll @Chars({'`', '<', '>', '@', '\n', '\r', '\u2028', ':', '/', '.', 'a', ' '})
          String summary) {
    assertThat(ChatText.of(change(summary)))
        .matches("Critical: NODE_OOM on worker-01\\. `[^`<>\\v]*`")
        .doesNotContain("@a", "://", ".a");
  }
}
