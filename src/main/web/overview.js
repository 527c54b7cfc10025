import { adviceText, settingsOf } from "./advice.js";
import { card, causeLabel, el, link, onceLoaded, quiet, table } from "./dom.js";
import { overTimeChart } from "./failure-charts.js";
import { counted, gibHoursText, minuteOf, number, timeText } from "./format.js";

/** @param {string} id @param {string} value @param {string} meaning */
const tile = (id, value, meaning) =>
  el("div", { className: "card tile" }, el("b", { id }, value), el("span", { className: "quiet" }, meaning));

/** @param {{target: string, user?: string}} problem */
const whose = ({ target, user }) => (user ? `${target} (${user})` : target);

/** @param {import("./figures.js").Figures["fixFirst"][number]} fix @param {Source} source */
function fixItem(fix, source) {
  const findings = {
    view: "findings",
    cause: fix.cause,
    ...(fix.user === undefined ? fix.node && { node: fix.node } : { user: fix.user, name: fix.target }),
  };
  return el(
    "li",
    {},
    el("h3", {}, causeLabel(fix.cause), el("span", { className: "target" }, whose(fix))),
    quiet(`${gibHoursText(fix.gibHours)} GiB-hours · `, link(findings, counted(fix.failures, "finding"))),
    onceLoaded(source, fix.example, (finding) => [
      finding.advice?.length ? adviceText(finding.advice[0]) : el("p", {}, finding.summary),
      ...settingsOf(finding),
    ]),
  );
}

/** @param {NonNullable<import("./figures.js").Figures["changes"]>} changes */
function changesCard(changes) {
  const earlier = { since: minuteOf(2 * changes.since - changes.until) };
  const rows = Object.entries({ New: changes.started, Worse: changes.worse, Ended: changes.ended }).flatMap(
    ([kind, list]) =>
      list.map((each) => ({
        to: {
          view: "findings",
          cause: each.cause,
          ...(each.user === undefined ? { node: each.target } : { user: each.user, name: each.target }),
          ...(kind === "Ended" && earlier),
        },
        cells: [
          whose(each),
          causeLabel(each.cause),
          el(
            "span",
            { className: `change ${kind}` },
            `${kind}: ${number(each.failuresBefore)} → ${number(each.failures)}`,
          ),
        ],
      })),
  );
  return card(
    "changes",
    "What changed?",
    quiet(
      `${counted(changes.failures, "failure")} since ${timeText(changes.since)}, against ${number(changes.failuresBefore)} in the period before.`,
      changes.failuresBefore === 0 && " If that period's findings have expired, these problems may not be new.",
    ),
    rows.length > 0
      ? table(["Job or node", "Cause", "Failures"], rows)
      : el("p", {}, "No problem is new, worse or ended."),
  );
}

/** @param {string} heading @param {"cause" | "user" | "queue" | "node"} filter @param {import("./figures.js").Figures["users"]} ranks */
const ranking = (heading, filter, ranks) =>
  table(
    [heading, "Failures", "GiB-hours"],
    ranks.map((rank) => ({
      to: { [filter]: rank.name },
      cells: [
        filter === "cause" ? causeLabel(rank.name) : rank.name,
        number(rank.failures),
        gibHoursText(rank.gibHours),
      ],
    })),
  );

/** @param {import("./figures.js").Figures["users"]} sick */
const sickCard = (sick) =>
  card(
    "sick",
    "Which node is sick?",
    quiet(
      "Judged by the deaths that a node causes: node-wide kills, disks, loss, and launches that the admin must mend.",
    ),
    sick.length > 0
      ? table(
          ["Node", "Deaths", "Mostly"],
          sick.map((rank) => ({
            to: { node: rank.name },
            cells: [rank.name, number(rank.failures), causeLabel(rank.mainCause)],
          })),
        )
      : el("p", {}, "None causes more than chance would explain."),
  );

/** @param {import("./figures.js").Figures} figures @param {Source} source */
export function overview(figures, source) {
  const tiles = el(
    "div",
    { className: "tiles" },
    tile("failures", number(figures.failures), "containers failed"),
    tile(
      "cost",
      figures.failures ? gibHoursText(figures.gibHours) : "0",
      "GiB-hours lost. One is 1 GiB held for an hour by a container that then failed.",
    ),
    tile("benign", number(figures.benign), "other stops were not failures"),
  );
  const changes = figures.changes && changesCard(figures.changes);
  if (figures.failures === 0)
    return [tiles, el("p", { className: "card" }, "No container failed in this period, with these filters."), changes];
  const jobs = figures.jobs.map((job) => ({
    to: { view: "jobs", user: job.user, name: job.name },
    cells: [whose({ target: job.name, user: job.user }), number(job.failures), gibHoursText(job.gibHours)],
  }));
  return [
    tiles,
    card(
      "over-time",
      `Failures in each ${figures.periodHours === 1 ? "hour" : figures.periodHours === 24 ? "day" : `${figures.periodHours / 24} days`} (UTC)`,
      overTimeChart(figures),
    ),
    el(
      "div",
      { className: "columns" },
      card("fixes", "What do I fix first?", el("ol", {}, ...figures.fixFirst.map((fix) => fixItem(fix, source)))),
      el(
        "div",
        {},
        sickCard(figures.outlierNodes),
        changes,
        card("causes", "Causes", ranking("Cause", "cause", figures.causes)),
        card("jobs", "Jobs", table(["Job", "Failures", "GiB-hours"], jobs)),
      ),
    ),
    el(
      "div",
      { className: "columns three" },
      card("users", "Users", ranking("User", "user", figures.users)),
      card(
        "queues",
        "Queues",
        figures.queues.length > 0
          ? ranking("Queue", "queue", figures.queues)
          : quiet("No application's queue is known."),
      ),
      card("nodes", "Nodes", ranking("Node", "node", figures.nodes)),
    ),
  ];
}
