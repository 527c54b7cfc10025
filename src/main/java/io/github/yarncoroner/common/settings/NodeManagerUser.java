package io.github.yarncoroner.common.settings;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds whom "${user.name}" stands for in a NodeManager's folders. That is the NodeManager's own
 * user, who need not be the one who runs a command.
 */
final class NodeManagerUser {
  private static final String MARK = "{the-user}";

  private NodeManagerUser() {}

  /**
   * The user whose folders were last used. {@code siteOf} gives the settings as a user sees them.
   */
  static String find(Function<String, Site> siteOf) {
    String own = System.getProperty("user.name");
    Set<String> candidates = Sets.newLinkedHashSet(asList(own, "yarn"));
    candidates.addAll(namesInPlaceOfMark(Settings.stateDir(siteOf.apply(MARK))));
    return candidates.stream()
        .filter(user -> lastUse(siteOf.apply(user)) > 0)
        .max(comparingLong(user -> lastUse(siteOf.apply(user))))
        .orElse(Optional.ofNullable(System.getenv("YARN_NODEMANAGER_USER")).orElse(own));
  }

  private static long lastUse(Site site) {
    // The service rewrites a file in its state folder every few seconds.
    return Math.max(
        Settings.stateDir(site).toFile().lastModified(),
        site.localDirs().get(0).resolve("nmPrivate").toFile().lastModified());
  }

  private static List<String> namesInPlaceOfMark(Path template) {
    Path marked = template;
    while (marked.getParent() != null && marked.getParent().toString().contains(MARK)) {
      marked = marked.getParent();
    }
    List<String> around = Splitter.on(MARK).splitToList(String.valueOf(marked.getFileName()));
    String[] siblings =
        around.size() == 2 && marked.getParent() != null
            ? marked.getParent().toFile().list()
            : null;
    return siblings == null
        ? emptyList()
        : Arrays.stream(siblings)
            .filter(
                name ->
                    name.startsWith(around.get(0))
                        && name.substring(around.get(0).length()).endsWith(around.get(1)))
            .map(
                name ->
                    name.substring(around.get(0).length(), name.length() - around.get(1).length()))
            .collect(toList());
  }
}
