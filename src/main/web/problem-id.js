// The same ids as ProblemId.java, which explains them.
import { problemKindOf } from "./causes.js";

/** @param {Row} row */
export function problemOf({ cause, ofNode, node, user, job, role, signature, errorKind }) {
  if (ofNode) return `${cause}@${node}`;
  const key = [user, job, role, problemKindOf(cause) === "error" ? `${signature}\n${errorKind}` : ""].join("\n");
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (hash * 65_599 + key.charCodeAt(at)) % 68_719_476_731;
  return `${cause}@${hash.toString(36)}`;
}

/** @param {string} cause @param {string[]} nodes */
export const ofAllNodesBut = (cause, nodes) => `${cause}@any_node${nodes.length > 0 ? `_but:${nodes}` : ""}`;

/** @param {string} id @returns {(row: Row) => boolean} */
export function coveredBy(id) {
  const [, cause, but = ""] = /^(\w+)@any_node(?:_but:(.+))?$/.exec(id) ?? [];
  const leftOut = new Set(but.split(",").filter(Boolean));
  return (row) => (cause ? row.ofNode && row.cause === cause && !leftOut.has(row.node) : row.problem === id);
}
