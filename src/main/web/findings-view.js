import { categoryOf } from "./causes.js";
import { card, causeLabel, el, link, quiet, table } from "./dom.js";
import { searched } from "./filters.js";
import { counted, timeText } from "./format.js";
import { addressOf, addressWith } from "./place.js";
import { coveredBy } from "./problem-id.js";
import { isFailure, isInProblem } from "./rows.js";

const FINDINGS_AT_ONCE = 50;

/** @param {Row[]} rows */
export const findingsTable = (rows) =>
  table(["Cause", "Summary", "Job", "User", "Node", "Time", "Exit status"], rows, FINDINGS_AT_ONCE, (row) => ({
    to: addressOf({ id: row.id }),
    cells: [
      causeLabel(row.cause),
      [el("p", {}, row.summary), el("span", { class: "id" }, row.id)],
      row.applicationName || row.application,
      row.user,
      row.node,
      timeText(row.time),
      row.exitStatus,
    ],
  }));

/** @param {Row[]} rows @param {Place} place */
export function findingsView(rows, { problem, only, all, q, cause = "" }) {
  const isOfProblem = coveredBy(problem ?? "");
  const wantsStops = only || q || categoryOf(cause) === "BENIGN";
  const chosen = rows.filter(
    (row) =>
      (!problem || (isInProblem(row) && isOfProblem(row))) &&
      (only === "node" ? row.ofNode : only === "stops" ? !isFailure(row) : all || wantsStops || isFailure(row)),
  );
  const found = searched(chosen, q ?? "");
  const toggle = link(
    addressWith({ all: all ? "" : "1" }),
    `${all ? "Hide" : "Include"} the stops that were not failures`,
  );
  return card(
    "findings",
    counted(found.length, "finding"),
    !wantsStops && !problem && quiet(toggle),
    found.length > 0
      ? findingsTable(found)
      : el(
          "p",
          {},
          "Nothing in this period matches. ",
          link(addressWith({ since: "all", until: "" }), "Look at all times"),
        ),
  );
}
