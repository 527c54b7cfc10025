package io.github.yarncoroner.cli.report;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.common.model.Cause;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/**
 * Names the failures that one change would end: CAUSE@NODE, or for a job CAUSE@HASH. As a filter,
 * CAUSE@any_node takes that cause's problems on all nodes, and CAUSE@any_node_but:A,B on all but
 * two. The page's problem-id.js does the same.
 */
public final class ProblemId {
  private static final Pattern FORM =
      Pattern.compile("(\\w+)@((any_node)(?:_but:(\\S+))?|\\S*)", Pattern.CASE_INSENSITIVE);

  /** A prime below 2 to the 36th, so that JavaScript's numbers hold each step exactly. */
  private static final long MODULUS = 68_719_476_731L;

  public final Cause cause;

  /** The nodes that a filter on many nodes leaves out. */
  final Set<String> leftOut;

  private final String text;
  private final boolean ofAnyNode;

  private ProblemId(Cause cause, Matcher parts) {
    this.cause = cause;
    text = cause + "@" + parts.group(2);
    ofAnyNode = parts.group(3) != null;
    leftOut =
        parts.group(4) == null
            ? ImmutableSet.of()
            : ImmutableSet.copyOf(Splitter.on(',').split(parts.group(4)));
  }

  static String ofNode(Cause cause, String node) {
    return cause + "@" + node;
  }

  static String ofAllNodesBut(Cause cause, Set<String> nodes) {
    return cause + "@any_node" + (nodes.isEmpty() ? "" : "_but:" + String.join(",", nodes));
  }

  static String ofJob(
      Cause cause, String user, String job, String role, String signature, String errorKind) {
    String error = CauseFacts.hasManyErrors(cause) ? signature + "\n" + errorKind : "";
    long hash =
        String.join("\n", user, job, role, error)
            .chars()
            .asLongStream()
            .reduce(0, (sum, letter) -> ((sum * 65_599) + letter) % MODULUS);
    return cause + "@" + Long.toString(hash, Character.MAX_RADIX);
  }

  public boolean covers(Row row) {
    return ofAnyNode
        ? row.ofNode && row.cause == cause && !leftOut.contains(row.node)
        : row.problem.equals(text);
  }

  @Override
  public String toString() {
    return text;
  }

  /** Reads the value of --problem. */
  public static final class Parser implements CommandLine.ITypeConverter<ProblemId> {
    @Override
    public ProblemId convert(String given) {
      Matcher parts = FORM.matcher(given.trim());
      return Optional.of(parts)
          .filter(Matcher::matches)
          .flatMap(
              id -> Enums.getIfPresent(Cause.class, Ascii.toUpperCase(id.group(1))).toJavaUtil())
          .map(cause -> new ProblemId(cause, parts))
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "'"
                          + given
                          + "' is not a problem's id as report prints it, such as"
                          + " JVM_HEAP_OOM@k3x09fa"));
    }
  }
}
