package io.github.yarncoroner.cli.report;

import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the nodes that cause more deaths than chance would put on one. It must be given every
 * finding of the period, whatever the filters, since a node with only benign ones is one of the
 * others. The page's sick-nodes.js does the same.
 */
final class SickNodes {
  private static final int LEAST_DEATHS = 5;
  private static final int TIMES_THE_OTHERS = 3;
  private static final double CHANCE = 0.001;

  private final Set<String> nodes = new HashSet<>();
  private final Multiset<String> deaths = TreeMultiset.create();

  void add(Row row) {
    if (!row.node.isEmpty()) {
      nodes.add(row.node);
      deaths.add(row.node, row.ofNode ? 1 : 0);
    }
  }

  /** In order of name. */
  Set<String> names() {
    return Sets.newTreeSet(
        Sets.filter(
            deaths.elementSet(),
            node -> standsOut(deaths.count(node), deaths.size(), nodes.size())));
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
