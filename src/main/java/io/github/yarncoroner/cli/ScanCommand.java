package io.github.yarncoroner.cli;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.util.Collections.emptyList;

import com.google.common.collect.ImmutableList;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.github.yarncoroner.analysis.correlate.Holders;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.linux.kernel.KernelLogScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The OOM kills in a log. */
@Command(
    name = "scan",
    description = "List the OOM kills in a kernel or system log. Reads .gz too.")
final class ScanCommand implements Runnable {
  /** A reader can rely on these being there, as null where the log doesn't give them. */
  private static final List<String> ALWAYS =
      ImmutableList.of("pid", "name", "anonRssKb", "totalVmKb", "containerId");

  private static final Gson WITH_NULLS =
      new GsonBuilder().serializeNulls().disableHtmlEscaping().create();

  @Mixin private final Output output = new Output();

  @Parameters(paramLabel = "FILE", description = "Logs. Standard input by default.")
  private List<String> files = new ArrayList<>();

  private long kills;

  @Override
  public void run() {
    Inputs.each(
        files,
        (name, path, in) -> KernelLogScanner.scan(in, name, this::print, this::flush),
        output::remark);
    if (kills == 0) {
      output.nothing(
          "No OOM kill found. Coroner looked for kills by the kernel, earlyoom and systemd-oomd.");
    }
  }

  /** Returns false once nobody reads on. */
  private boolean flush() {
    return !output.writer().checkError();
  }

  private void print(OomKill logged) {
    kills++;
    OomKill kill =
        Holders.describe(logged, emptyList(), pid -> Optional.empty(), Collections.emptyMap());
    if (output.json) {
      JsonObject json = Json.tree(kill);
      ALWAYS.stream()
          .filter(field -> !json.has(field))
          .forEach(field -> json.add(field, JsonNull.INSTANCE));
      kill.logTime().ifPresent(time -> json.addProperty("loggedAt", time.toString()));
      output.writer().println(Texts.printable(WITH_NULLS.toJson(json)));
      return;
    }
    String killer =
        kill.killer() == Killer.KERNEL
            ? "The kernel"
            : kill.killer() == Killer.EARLYOOM ? "earlyoom" : "systemd-oomd";
    String scope =
        kill.scope() == OomKill.Scope.NODE
            ? "the node ran out of memory"
            : kill.scope() == OomKill.Scope.CGROUP
                ? "cgroup " + kill.limitCgroup().map(path -> path + " ").orElse("") + "at its limit"
                : "the log doesn't say what ran out";
    output
        .screen()
        .line(
            kill.logTime().map(time -> time + "  ").orElse("")
                + killer
                + " killed "
                + kill.victim()
                + kill.anonRssKb().map(kb -> ", holding " + Sizes.describe(kb * KIB)).orElse("")
                + kill.containerId().map(id -> ", in " + id).orElse("")
                + ": "
                + scope
                + ".");
  }
}
