import { grouped } from "./rows.js";

/** The same test as SickNodes.java, which explains it. @param {number} own @param {number} total @param {number} nodes */
function standsOut(own, total, nodes) {
  const others = total - own;
  if (nodes < 2 || own < 5 || own < (3 * others) / (nodes - 1)) return false;
  const surprise =
    own * Math.log((own / total) * nodes) +
    (others === 0 ? 0 : others * Math.log(((others / total) * nodes) / (nodes - 1)));
  return nodes * Math.exp(-surprise) < 0.001;
}

/** In order of name. It goes by all findings of the period, whatever the filters. @param {Source} source @param {Period} period */
export function sickNodes(source, period) {
  // A filtered file lacks the findings to judge by, and holds the verdict.
  if ("sickNodes" in source && source.sickNodes) return source.sickNodes;
  const nodes = new Set();
  const caused = [];
  for (const row of source.rows) {
    if (!row.node || row.time < period.since || row.time >= period.end) continue;
    nodes.add(row.node);
    if (row.ofNode) caused.push(row);
  }
  return grouped(caused, (row) => row.node)
    .filter(([, own]) => standsOut(own.length, caused.length, nodes.size))
    .map(([node]) => node);
}
