package io.github.yarncoroner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.report.FindingRows;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.settings.Setting;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.nodemanager.CoronerService;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** public-names.txt holds the names that the user docs show. Users' programs rely on those. */
class PublicNamesTest {
  private static Map<String, List<String>> current() {
    Map<String, List<String>> names = new HashMap<>();
    names.put("class", List.of(CoronerService.class.getName()));
    names.put("settings", Settings.ALL.stream().map(Setting::name).toList());
    names.put("csv", List.of(FindingRows.csvHeader().split(",")));
    Main.withCommands(Main.COMMANDS)
        .getSubcommands()
        .forEach(
            (name, command) ->
                names.put(name, List.copyOf(command.getCommandSpec().optionsMap().keySet())));
    for (Class<?> type :
        List.of(
            Cause.class,
            Category.class,
            Confidence.class,
            Killer.class,
            Framework.class,
            Role.class,
            Retry.class,
            Condition.class,
            Measure.class,
            EntryType.class,
            OomKill.Scope.class,
            Advice.Audience.class,
            MemoryShape.class)) {
      names.put(
          type.getSimpleName(), Stream.of(type.getEnumConstants()).map(Object::toString).toList());
    }
    for (Class<?> type :
        List.of(
            Finding.class,
            OomKill.class,
            Memory.class,
            NodeMemory.class,
            Evidence.class,
            Advice.class,
            Story.class,
            Report.class,
            RunningContainer.class)) {
      names.put(type.getSimpleName(), Stream.of(type.getMethods()).map(Method::getName).toList());
    }
    return names;
  }

  @Test
  void noReleasedNameIsGone() throws IOException {
    Map<String, List<String>> current = current();

    assertThat(Files.readAllLines(Path.of("src/test/resources/public-names.txt")))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String[] parts = line.split(": ");
              assertThat(current.get(parts[0])).as(parts[0]).contains(parts[1].split(" "));
            });
  }
}
