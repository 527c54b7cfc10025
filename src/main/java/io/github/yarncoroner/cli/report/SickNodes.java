package io.github.yarncoroner.cli.report;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;

/**
 * Finds the nodes that cause more deaths than chance would put on one. The page's sick-nodes.js
 * does the same.
 */
final class SickNodes {
  private static final int LEAST_DEATHS = 5;
  private static final int TIMES_THE_OTHERS = 3;
  private static final double CHANCE = 0.001;

  private SickNodes() {}

  /** Takes all findings, since a node with only benign ones is one of the others. */
  static Map<String, List<Row>> among(List<Row> rows) {
    long nodes =
        rows.stream().map(row -> row.node).filter(node -> !node.isEmpty()).distinct().count();
    List<Row> caused =
        rows.stream().filter(row -> row.ofNode && !row.node.isEmpty()).collect(toList());
    return Maps.filterValues(
        Row.group(caused, row -> row.node),
        own -> standsOut(own.size(), caused.size(), (double) nodes));
  }

  /**
   * Chernoff's bound on the chance that any node gets so many, if each death picked one at random.
   */
  private static boolean standsOut(double own, double total, double nodes) {
    double others = total - own;
    if (nodes < 2 || own < LEAST_DEATHS || own < TIMES_THE_OTHERS * others / (nodes - 1)) {
      return false;
    }
    double surprise =
        (own * Math.log(own / total * nodes))
            + (others == 0 ? 0 : others * Math.log(others / total * nodes / (nodes - 1)));
    return nodes * Math.exp(-surprise) < CHANCE;
  }
}
