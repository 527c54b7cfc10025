package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows the admin's signature files, and keeps the last good set while they are wrong. */
public final class SiteSignatures {
  private final Optional<Path> path;
  private final Consumer<String> log;
  private volatile Signatures current = Signatures.builtIn();
  private String version = "";

  /** An empty path means that the site has none. */
  public SiteSignatures(String path, Consumer<String> log) {
    this.path = Optional.of(path).filter(text -> !text.isEmpty()).map(Paths::get);
    this.log = log;
  }

  public Signatures current() {
    return current;
  }

  /** Reads the files again if they have changed. */
  public void refresh() {
    String now = path.map(SiteSignatures::versionOf).orElse("");
    if (now.equals(version)) {
      return;
    }
    version = now;
    try {
      current = Signatures.withSite(SignatureFolder.read(path.get()));
      log.accept("Coroner has read " + count() + " from " + path.get() + ".");
    } catch (Problem refused) {
      log.accept(refused.line() + " Until then Coroner keeps the " + count() + " that it had.");
    }
  }

  private String count() {
    return Texts.count(current.ofSite().size(), "site signature");
  }

  private static String versionOf(Path path) {
    StringBuilder version = new StringBuilder("files:");
    try {
      for (Path file : SignatureFolder.filesOf(path)) {
        version.append(file).append(Files.readAttributes(file, "unix:ino,size,ctime"));
      }
    } catch (IOException | UncheckedIOException unreadable) {
      version.append(Problem.reason(unreadable));
    }
    return version.toString();
  }
}
