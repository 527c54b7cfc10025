import { onceLoaded } from "./absence.js";
import { adviceText, settingsOf } from "./advice.js";
import { problemKindOf } from "./causes.js";
import { card, causeLabel, countLink, el, folded, quiet, table } from "./dom.js";
import { counted, gibHoursText, inWords, momentText, number, timeText } from "./format.js";
import { healedJobs } from "./healed-jobs.js";
import { addressWith } from "./place.js";
import { ofAllNodesBut } from "./problem-id.js";
import { countSince, PROBLEMS_SHOWN, rankedProblems, trendsOf, typical } from "./problems.js";

/** @param {Row} row */
export const whose = ({ job, user }) => (user ? `${job} (${user})` : job);

/** @param {Row} row */
const hasOwnError = (row) => !row.ofNode && problemKindOf(row.cause) === "error";

/** What tells a problem from its job's others. @param {Row} row */
const detailsOf = (row) =>
  [!row.ofNode && inWords(row.role), hasOwnError(row) && (row.errorKind || row.signature)].filter(Boolean);

/** @param {{rows: Row[], cost: number}} problem @param {string[]} sick @param {Source} source */
function fixItem({ rows, cost }, sick, source) {
  const row = typical(rows);
  const nodes = row.ofNode ? new Set(rows.map((each) => each.node)).size : 0;
  const problem = nodes > 1 ? ofAllNodesBut(row.cause, sick) : row.problem;
  const target = nodes > 1 ? counted(nodes, "node") : nodes === 1 ? row.node : whose(row);
  const facts = [...detailsOf(row), `${gibHoursText(cost)} GiB-hours`, ""].join(" · ");
  return el(
    "li",
    { key: problem },
    el("h3", {}, causeLabel(row.cause), el("span", { class: "target" }, target)),
    quiet(facts, countLink(rows.length, { problem }, counted(rows.length, "finding"))),
    onceLoaded(source, row.id, (finding) => [
      (hasOwnError(row) || !finding.advice?.length) && el("p", {}, row.summary),
      finding.advice?.filter((each, at) => at === 0 || (each.audience === "ADMIN" && each.suggested)).map(adviceText),
      settingsOf(finding),
    ]),
  );
}

/** @param {Row[]} failures those of the healed jobs @param {Map<string, number>} passes */
function healedCard(failures, passes) {
  const problems = rankedProblems(failures, []);
  const healedTable = table(
    ["Job", "Problem", "Failures", "Runs that passed since"],
    problems,
    PROBLEMS_SHOWN,
    ({ rows }) => ({
      to: addressWith({ view: "findings", problem: rows[0].problem }),
      cells: [
        whose(rows[0]),
        [causeLabel(rows[0].cause), quiet(detailsOf(rows[0]).join(" · "))],
        countLink(rows.length, { problem: rows[0].problem }),
        number(passes.get(rows[0].jobKey) ?? 0),
      ],
    }),
  );
  return problems.length > 0 && card("healed", "Healed, going by their later runs", healedTable);
}

/** @param {Row[]} failures @param {string[]} sick @param {Period} period @param {Source} source */
export function fixesCards(failures, sick, period, source) {
  const passes = healedJobs(failures, source, period);
  /** @param {Row} row */
  const isHealed = (row) => !row.ofNode && passes.has(row.jobKey);
  const healed = healedCard(failures.filter(isHealed), passes);
  const problems = rankedProblems(
    failures.filter((row) => !isHealed(row)),
    sick,
  );
  const list = folded(problems, PROBLEMS_SHOWN, (shown) =>
    el("ol", {}, ...shown.map((each) => fixItem(each, sick, source))),
  );
  const none = healed
    ? "Nothing is left to fix."
    : failures.length > 0
      ? "These failures only repeat others, which the filters hide."
      : "No container failed in this period, with these filters.";
  return [card("fixes", "What do I fix first?", problems.length > 0 ? list : el("p", {}, none)), healed];
}

/** @param {string} kind @param {ReturnType<typeof trendsOf>[string]} trends @param {Period} period */
function trendTable(kind, trends, { since, comparedSince, beforeSince }) {
  const whole = since === -Infinity;
  const inPeriod = whole ? { since: momentText(comparedSince) } : {};
  const earlier = {
    since: whole && kind === "Ended" ? "all" : momentText(beforeSince),
    until: momentText(comparedSince),
  };
  return table(["Job or node", "Problem", "Failures"], trends, PROBLEMS_SHOWN, ({ last, now, before }) => {
    const { problem } = last;
    const counts = [countLink(before, { problem, ...earlier }), countLink(now, { problem, ...inPeriod })];
    const [from, to] = kind === "Ended" && now > 0 ? [counts[1], "0"] : counts;
    const details = [...detailsOf(last), ...(kind === "Ended" ? [`last at ${timeText(last.time)}`] : [])];
    return {
      to: addressWith({ view: "findings", problem, ...(now > 0 ? inPeriod : earlier) }),
      cells: [
        last.ofNode ? last.node : whose(last),
        [causeLabel(last.cause), quiet(details.join(" · "))],
        el("span", { class: `change ${kind}` }, `${kind}: `, from, " → ", to),
      ],
    };
  });
}

/** @param {Row[]} failures those of the period, and all that are known from before it @param {Period} period @param {Source} source */
export function changesCard(failures, period, source) {
  /** @param {...Child} children */
  const saying = (...children) => card("changes", "What changed?", ...children);
  if (period.comparedSince >= period.seenUntil)
    return saying(quiet(`Nothing is known after ${timeText(period.seenUntil)}.`));
  if (period.beforeSince < source.heldSince)
    return saying(quiet("That needs the period before, which the page has not read."));
  const now = countSince(failures, period.comparedSince);
  const before = countSince(failures, period.beforeSince) - now;
  const kinds = Object.entries(trendsOf(failures, period)).filter(([, trends]) => trends.length > 0);
  return saying(
    quiet(
      `${counted(now, "failure")} since ${timeText(period.comparedSince)}, against ${number(before)} in the period before.`,
      before === 0 &&
        kinds[0]?.[0] === "New" &&
        " If that period's findings have expired, these problems may not be new.",
    ),
    kinds.length === 0 && el("p", {}, "No problem is new, worse or ended."),
    kinds.map(([kind, trends]) => el("div", { key: kind }, trendTable(kind, trends, period))),
  );
}
