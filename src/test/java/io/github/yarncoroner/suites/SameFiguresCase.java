package io.github.yarncoroner.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Page;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The page works out the figures that report does, from the same findings. */
record SameFiguresCase(Page page, String address, Lab lab) {
  private Report report(String place) throws Exception {
    List<String> arguments = Lists.newArrayList("report", "--json");
    Splitter.on('&')
        .withKeyValueSeparator('=')
        .split(place)
        .forEach((name, value) -> arguments.add("--" + name + "=" + value));
    return lab.coroner(arguments.toArray(String[]::new)).json(Report.class).get(0);
  }

  void check(Instant end) throws Exception {
    String twoDays = "since=" + end.minus(Duration.ofDays(2)) + "&until=" + end;
    String week = "since=" + end.minus(Duration.ofDays(7)) + "&until=" + end;
    for (String place :
        List.of(
            twoDays,
            week + "&user=names",
            week + "&queue=adhoc&cause=KERNEL_OOM_NODE",
            twoDays + "&node=worker-07",
            week + "&user=bob",
            twoDays + "&user=healing",
            week + "&name=geo-join")) {
      Report report = report(place);
      page.open(address + "#" + place);

      assertThat(page.number("#failures")).as(place).isEqualTo(report.failures()).isPositive();
      assertThat(page.number("#benign")).isEqualTo(report.benign());
      assertThat(Double.parseDouble(page.one("#cost").getText().replace(",", "")))
          .isCloseTo(report.gibHours(), Offset.offset(0.5));
      assertThat(page.texts("#fixes .target"))
          .isEqualTo(
              report.fixFirst().stream()
                  .map(fix -> fix.target() + fix.user().map(user -> " (" + user + ")").orElse(""))
                  .toList());
      assertThat(page.texts("#fixes code"))
          .containsAll(
              report.fixFirst().stream()
                  .flatMap(fix -> Advice.conf(fix.settings()).stream())
                  .toList());
      assertThat(page.driver.findElements(By.cssSelector("#fixes li a")))
          .extracting(
              link ->
                  URLDecoder.decode(link.getDomAttribute("href"), UTF_8)
                      .replaceFirst(".*problem=", ""))
          .isEqualTo(report.fixFirst().stream().map(Report.Fix::problem).toList());
      hasTheChangesOf(report);
      hasTheRanksOf(report);
      page.focus(".chart");
      page.press(Keys.HOME, Keys.RIGHT);
      long failures =
          Iterables.get(report.overTime(), 1, report.overTime().get(0)).failures().values().stream()
              .mapToLong(Long::longValue)
              .sum();
      assertThat(page.one(".readout").getText()).contains(", %,d failure".formatted(failures));
      page.click("#jobs tbody td:last-child");
      assertThat(page.texts("#runs tbody th"))
          .startsWith(
              report.jobs().get(0).runs().stream()
                  .map(Report.Run::applicationId)
                  .toArray(String[]::new));
    }
    page.open(address + "#" + "view=jobs&user=names");
    assertThat(page.texts("tbody th"))
        .containsOnlyElementsOf(
            Files.readAllLines(Path.of("src/test/resources/job-names.txt")).stream()
                .skip(1)
                .map(line -> line.split(" \\| ")[1])
                .toList());
  }

  private void hasTheChangesOf(Report report) {
    Report.Changes changes = report.changes().orElseThrow();
    assertThat(page.texts(".change"))
        .isEqualTo(
            ImmutableMap.of(
                    "New", changes.started(), "Worse", changes.worse(), "Ended", changes.ended())
                .entrySet()
                .stream()
                .flatMap(
                    kind ->
                        kind.getValue().stream()
                            .limit(8)
                            .map(
                                each ->
                                    kind.getKey().equals("Ended") && each.failures() > 0
                                        ? "Ended: %,d → 0".formatted(each.failures())
                                        : "%s: %,d → %,d"
                                            .formatted(
                                                kind.getKey(),
                                                each.failuresBefore(),
                                                each.failures())))
                .toList());
  }

  private void hasTheRanksOf(Report report) {
    Map.of(
            "sick",
            report.outlierNodes(),
            "users",
            report.users(),
            "queues",
            report.queues(),
            "nodes",
            report.nodes())
        .forEach(
            (id, ranks) ->
                assertThat(page.texts("#" + id + " tbody :is(th, td:nth-child(2))"))
                    .as(id)
                    .isEqualTo(
                        ranks.stream()
                            .flatMap(
                                rank -> Stream.of(rank.name(), "%,d".formatted(rank.failures())))
                            .toList()));
    assertThat(page.texts("#causes td:nth-child(2)"))
        .isEqualTo(
            report.causes().stream()
                .limit(10)
                .map(rank -> "%,d".formatted(rank.failures()))
                .toList());
    assertThat(page.texts("#jobs tbody th"))
        .isEqualTo(
            report.jobs().stream().map(job -> job.name() + " (" + job.user() + ")").toList());
  }
}
