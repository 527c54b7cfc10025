package io.github.yarncoroner.cli.retry;

import java.util.List;
import java.util.regex.Pattern;

/** Tells a command that only submits a Spark job, and so can be run again, from any other. */
final class Launchers {
  /** Distributions put a release in these names, as in spark3-submit and spark-sql-3.5. */
  private static final String RELEASE = "(?:[-_.]?\\d[\\d.]*)?";

  private static final Pattern LAUNCHER =
      Pattern.compile("(?:[^=]*/)?(?:spark-?[\\d.]*-(?:submit|sql|shell)|run-example)" + RELEASE);

  /** Users, images and environments have these names too, so they count only as the first word. */
  private static final Pattern SHELL = Pattern.compile("(?:.*/)?(?:pyspark|sparkR)" + RELEASE);

  /** Programs that run the rest of their command line once, and do nothing else. */
  private static final Pattern PASSES_ON =
      Pattern.compile(
          "(?:.*/)?(?:env|nice|ionice|nohup|setsid|stdbuf|time|timeout|flock|sudo|runuser|ssh|docker|podman|kubectl)");

  /** Of those, the ones that first take a lock file, a host or a container. */
  private static final Pattern TAKES_NAMES =
      Pattern.compile("(?:.*/)?(?:flock|ssh|docker|podman|kubectl)");

  /** And the ones that run it as another user or on another machine. */
  private static final Pattern ELSEWHERE =
      Pattern.compile("(?:.*/)?(?:sudo|runuser|ssh|docker|podman|kubectl)");

  private static final Pattern OPTION_VARIABLE_OR_NUMBER =
      Pattern.compile("(?s)-.*|[\\w.]+=.*|[\\d.]+[smhd]?");

  private static final Pattern SCRIPT =
      Pattern.compile("(?:.*/)?(?:[a-z]{0,2}sh|python[\\d.]*|.*\\.(?:sh|py))|\\./[^.]*");

  private Launchers() {}

  /** -1 if there is none. A script that is only given a launcher's name may do anything. */
  static int indexIn(List<String> words) {
    boolean takesNames = false;
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      if (LAUNCHER.matcher(word).matches() || (at == 0 && SHELL.matcher(word).matches())) {
        return at;
      }
      takesNames |= TAKES_NAMES.matcher(word).matches();
      boolean isName =
          at > 0
              && (takesNames || words.get(at - 1).matches("-\\w|--[\\w-]+"))
              && !SCRIPT.matcher(word).matches();
      if (!isName
          && !PASSES_ON.matcher(word).matches()
          && (at == 0 || !OPTION_VARIABLE_OR_NUMBER.matcher(word).matches())) {
        return -1;
      }
    }
    return -1;
  }

  /** Whether, after these words, the job may not get this machine's files and environment. */
  static boolean runElsewhere(List<String> beforeLauncher) {
    return beforeLauncher.stream().anyMatch(word -> ELSEWHERE.matcher(word).matches());
  }
}
