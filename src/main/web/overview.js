import { card, causeLabel, countLink, el, quiet, table } from "./dom.js";
import { overTimeCard } from "./failure-charts.js";
import { mainCause, ranked, rankedQueues } from "./figures.js";
import { gibHoursText } from "./format.js";
import { jobFilters } from "./jobs-view.js";
import { addressWith } from "./place.js";
import { changesCard, fixesCards, whose } from "./problem-cards.js";
import { countSince } from "./problems.js";
import { costOf, isFailure } from "./rows.js";
import { sickNodes } from "./sick-nodes.js";

const RANKED = 10;

/** @param {string} id @param {Child} value @param {string} meaning */
const tile = (id, value, meaning) => el("div", { class: "card tile" }, el("b", { id }, value), quiet(meaning));

/** @param {"Cause" | "Job" | "User" | "Queue" | "Node"} heading @param {[string, Row[]][]} ranks */
function ranking(heading, ranks) {
  const part = heading.toLowerCase();
  const ranksTable = table([heading, "Failures", "GiB-hours"], ranks, RANKED, ([name, rows]) => {
    const filters = heading === "Job" ? jobFilters(rows[0]) : { [part]: name };
    const label = heading === "Cause" ? causeLabel(name) : heading === "Job" ? whose(rows[0]) : name;
    return {
      to: addressWith({ ...filters, view: heading === "Job" ? "jobs" : "" }),
      cells: [label, countLink(rows.length, filters), gibHoursText(costOf(rows))],
    };
  });
  return ranks.length > 0 && card(`${part}s`, `${heading}s`, ranksTable);
}

/** @param {string[]} sick @param {Row[]} failures */
function sickCard(sick, failures) {
  const ranks = ranked(
    failures.filter((row) => row.ofNode && sick.includes(row.node)),
    (row) => row.node,
  );
  const hidden = sick.filter((node) => !ranks.some(([name]) => name === node));
  return card(
    "sick",
    "Which node is sick?",
    quiet(
      "Judged by the deaths that a node causes: node-wide kills, disks, loss, and launches that the admin must fix.",
    ),
    ranks.length > 0 &&
      table(["Node", "Deaths", "Mostly"], ranks, RANKED, ([node, rows]) => ({
        to: addressWith({ node }),
        cells: [node, countLink(rows.length, { node, only: "node" }), causeLabel(mainCause(rows))],
      })),
    hidden.length > 0 && el("p", {}, `Sick, but these filters hide its deaths: ${hidden.join(", ")}.`),
    sick.length === 0 && el("p", {}, "None causes more than chance would explain."),
  );
}

/** @param {Row[]} known those that the filters leave, also from before the period @param {Period} period @param {Source} source */
export function overview(known, period, source) {
  const knownFailures = known.filter(isFailure);
  const failures = knownFailures.slice(0, countSince(knownFailures, period.since));
  const causes = ranked(failures, (row) => row.cause);
  const sick = sickNodes(source, period);
  /** @param {"jobKey" | "user" | "node"} field */
  const by = (field) => ranked(failures, (row) => row[field]);
  const stops = countSince(known, period.since) - failures.length;
  return [
    el(
      "div",
      { class: "tiles" },
      tile("failures", countLink(failures.length, {}), "containers failed"),
      tile("cost", gibHoursText(costOf(failures)), "GiB-hours lost: their memory times their lifetime"),
      tile("benign", countLink(stops, { only: "stops" }), "other stops were not failures"),
    ),
    el(
      "div",
      { class: "columns" },
      el("div", {}, ...fixesCards(failures, sick, period, source), ranking("Cause", causes)),
      el(
        "div",
        {},
        failures.length > 0 && overTimeCard(failures, causes, period),
        sickCard(sick, failures),
        changesCard(knownFailures, period, source),
        ranking("Job", by("jobKey")),
      ),
    ),
    el(
      "div",
      { class: "columns three" },
      ranking("User", by("user")),
      ranking("Queue", rankedQueues(failures)),
      ranking("Node", by("node")),
    ),
  ];
}
