package io.github.yarncoroner.cli;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.timeline.Archives;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where list, show and report read findings. */
final class Source {
  @Option(
      names = "--timeline",
      paramLabel = "URL",
      description = "The Timeline server. By default, the one in HADOOP_CONF_DIR.")
  private @Nullable String timeline;

  @Option(
      names = "--journal",
      paramLabel = "DIR",
      description = "Read a node's state folder instead of Timeline.")
  private @Nullable Path journal;

  void check(CommandLine cli) {
    if (journal != null && timeline != null) {
      throw new CommandLine.ParameterException(cli, "Give --timeline or --journal, not both");
    }
  }

  /** As they could be typed again, after a space. */
  String asOptions() {
    return journal != null
        ? " --journal " + Texts.forShell(journal.toString())
        : timeline != null ? " --timeline " + Texts.forShell(timeline) : "";
  }

  /** Ours and the site's, where this machine has the site's. A node has judged by both. */
  static Signatures signatures() {
    try {
      return SiteFiles.find()
          .map(folder -> Settings.SIGNATURES.in(SiteFiles.read(folder)))
          .filter(path -> !path.isEmpty())
          .map(path -> Signatures.withSite(SignatureFolder.read(Paths.get(path))))
          .orElseGet(Signatures::builtIn);
    } catch (Problem onlyOnTheNodes) {
      // The findings keep their causes, and only a worker's summary and advice are more general.
      return Signatures.builtIn();
    }
  }

  Archive open(CommandLine cli) {
    check(cli);
    if (journal != null) {
      return new JournalArchive(journal);
    }
    Optional<Site> site = SiteFiles.find().map(SiteFiles::read);
    if (timeline != null) {
      return Archives.open(site.orElse(new Site(Collections.emptyMap())), timeline);
    }
    if (!site.isPresent()) {
      throw new Problem(
          "Found no yarn-site.xml to say where Timeline is.",
          "Set HADOOP_CONF_DIR, or give --timeline URL or --journal DIR.");
    }
    if (!site.get().timelineEnabled()) {
      throw new Problem(
          "Timeline is off in yarn-site.xml.",
          "On a node, give --journal " + Settings.stateDir(site.get()) + ".");
    }
    return Archives.open(site.get(), site.get().timelineUrl());
  }
}
