package io.github.yarncoroner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Setting;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.settings.SiteFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the docs to the declarations. */
class DocsTest {
  private static String page(String name) throws IOException {
    return Files.readString(Path.of("docs", name));
  }

  private static List<String> found(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  @Test
  void settingsPageHasEachDeclarationAndNoOther() throws IOException {
    assertThat(found("(?m)^(\\| `.*)$", page("settings.md")))
        .containsExactlyElementsOf(Settings.ALL.stream().map(DocsTest::row).toList());
  }

  private static String row(Setting<?> setting) {
    return "| `%s` | %s | %s | %s |"
        .formatted(
            setting.name().substring(Setting.PREFIX.length()),
            setting.byDefault().isEmpty() ? "none" : "`" + setting.byDefault() + "`",
            setting.allowed(),
            setting.meaning());
  }

  @Test
  void installStepsHaveTheExamplesSettingsAndThisReleasesPackages() throws IOException {
    Site example = SiteFiles.read(Path.of("conf"));
    String version = found("<version>(.*)</version>", Files.readString(Path.of("pom.xml"))).get(0);

    for (String text : List.of(page("../README.md"), page("install.md"))) {
      assertThat(found("(?m)^(yarn\\.nodemanager\\.aux-services.*)$", text))
          .containsExactlyElementsOf(
              example.names().stream()
                  .filter(name -> name.startsWith("yarn."))
                  .map(name -> name + "=" + example.get(name).orElseThrow())
                  .toList());
      assertThat(text).contains("_" + version + "_all.deb", "-" + version + "-1.noarch.rpm");
    }
  }

  @Test
  void eachCauseHasARow() throws IOException {
    assertThat(found("(?m)^\\| `([A-Z_]+)` \\|", page("causes.md")))
        .containsAll(Stream.of(Cause.values()).map(Cause::name).toList());
  }

  @Test
  void eachMetricHasARow() throws IOException {
    assertThat(found("(?m)^\\| `(\\w+` \\| \\w+ \\| .*) \\|$", page("alerting.md")))
        .containsExactlyElementsOf(
            Stream.of(Measure.values())
                .map(
                    measure ->
                        CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, measure.name())
                            + (measure.isCounter() ? "` | counter | " : "` | gauge | ")
                            + measure.meaning())
                .toList());
  }

  @Test
  void eachAlertHasARunbook() throws IOException {
    assertThat(String.join("\n", found("(?m)^### (.*)$", page("alerting.md"))))
        .contains(Stream.of(Condition.values()).map(Condition::name).toList())
        .contains(found("- alert: (\\w+)", Files.readString(Path.of("conf/prometheus-rules.yml"))));
  }
}
