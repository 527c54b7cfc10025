import { card, causeLabel, el, link, quiet, table } from "./dom.js";
import { counted, timeText } from "./format.js";
import { searched } from "./place.js";
import { isFailure } from "./rows.js";

const FINDINGS_AT_ONCE = 50;

/** @param {Row[]} rows @param {Place} place */
export function findingsView(rows, place) {
  const withBenign = place.all || place.q || place.cause;
  const found = place.q ? searched(rows, place.q) : withBenign ? rows : rows.filter(isFailure);
  const shown = Number(place.shown) || FINDINGS_AT_ONCE;
  const lines = found.slice(0, shown).map((row) => ({
    to: { id: row.id },
    cells: [
      causeLabel(row.cause),
      row.applicationName || row.application,
      row.user,
      row.node,
      timeText(row.time),
      row.exitStatus,
      el("span", { className: "id" }, row.id),
    ],
  }));
  return [
    card(
      "findings",
      counted(found.length, "finding"),
      !place.q &&
        !place.cause &&
        quiet(
          link({ all: place.all ? "" : "1" }, `${place.all ? "Hide" : "Include"} the stops that were not failures`),
        ),
      lines.length > 0
        ? table(["Cause", "Job", "User", "Node", "Time", "Exit status", "Container"], lines)
        : el("p", {}, "Nothing in this period matches. ", link({ since: "all", until: "" }, "Look at all times")),
      found.length > shown &&
        el("p", { className: "more" }, link({ shown: String(shown + FINDINGS_AT_ONCE) }, "Show more")),
    ),
  ];
}
