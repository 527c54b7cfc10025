import { absence, onceLoaded } from "./absence.js";
import { adviceText, settingsOf } from "./advice.js";
import { card, causeLabel, copyable, el, link, quiet } from "./dom.js";
import { firstOf, ranked } from "./figures.js";
import { findingsTable } from "./findings-view.js";
import { counted, inWords, timeText } from "./format.js";
import { addressOf } from "./place.js";
import { whose } from "./problem-cards.js";
import { isFailure } from "./rows.js";

/** @param {Row} first @param {Source} source */
const firstFailureCard = (first, source) =>
  card(
    "first",
    ["The first failure", el("span", { class: "target" }, causeLabel(first.cause))],
    el("p", { class: "summary" }, first.summary),
    quiet(
      [inWords(first.role), first.node, timeText(first.time)].filter(Boolean).join(" · "),
      " · ",
      link(addressOf({ id: first.id }), "Its evidence"),
    ),
    onceLoaded(source, first.id, (finding) => [finding.advice?.map(adviceText), settingsOf(finding)]),
  );

/** @param {[string, Row[]]} group */
const causeFold = ([cause, rows]) =>
  el(
    "details",
    { key: cause },
    el("summary", {}, causeLabel(cause), el("span", { class: "target" }, counted(rows.length, "finding"))),
    findingsTable(rows),
  );

/**
 * All that is known of one application, whatever the filters. The rules of its story are left to coroner show.
 * @param {string} application @param {string} query what was pasted, which may name one container or task @param {Source} source
 */
export function applicationView(application, query, source) {
  if ("needApplication" in source) source.needApplication(application);
  const rows = source.rows.filter((row) => row.application === application);
  if (rows.length === 0) return absence(`of ${application}`, source);
  const first = firstOf(rows.filter(isFailure));
  const ids = new Set(query.split(/\W+/));
  const asked = rows.filter((row) => ids.has(row.id.replace(/-\d+$/, "")) || (row.task && ids.has(row.task)));
  const rest = rows.filter((row) => row !== first);
  const folds = [rest.filter(isFailure), rest.filter((row) => !isFailure(row))].map((some) =>
    el("div", {}, ...ranked(some, (row) => row.cause).map(causeFold)),
  );
  const [{ applicationName, user, job }] = rows;
  const command = `coroner show ${application}`;
  return [
    card(
      "application",
      application,
      applicationName &&
        el(
          "p",
          {},
          `${applicationName}, a run of `,
          link(addressOf({ view: "jobs", user, name: job }), whose(rows[0])),
        ),
      quiet(
        first
          ? "For its whole story, with what followed from what, run:"
          : "No failure of it is known here. YARN's own records may tell more:",
      ),
      copyable(command, el("code", {}, command)),
    ),
    first && firstFailureCard(first, source),
    asked.length > 0 && card("asked", "The container that you asked for", findingsTable(asked)),
    rest.length > 0 && card("rest", first ? "The rest" : "Its stops", ...folds),
  ];
}
