// The same rules as Problems.java and Trends.java, which explain them. Rows come newest first.
import { DAY } from "./format.js";
import { costOf, grouped, isInProblem, newestFirst } from "./rows.js";

export const PROBLEMS_SHOWN = 8;

/** @param {Row[]} failures @param {string[]} sick */
export function rankedProblems(failures, sick) {
  const problems = grouped(failures.filter(isInProblem), (row) =>
    row.ofNode && !sick.includes(row.node) ? row.cause : row.problem,
  )
    .map(([, rows]) => ({ rows, cost: costOf(rows) }))
    .sort((one, other) => other.cost - one.cost || other.rows.length - one.rows.length);
  const largest = problems.reduce((best, { rows }, at) => (rows.length > problems[best].rows.length ? at : best), 0);
  problems.splice(Math.min(largest, PROBLEMS_SHOWN - 1), 0, ...problems.splice(largest, 1));
  return problems;
}

/** The finding whose advice stands for a problem. @param {Row[]} rows */
export function typical(rows) {
  if (rows[0].ofNode) return rows[0];
  const [[usual]] = grouped(rows, (row) => row.size)
    .map(([, alike]) => alike)
    .sort((one, other) => other.length - one.length || newestFirst(one[0], other[0]));
  return rows
    .slice(0, rows.indexOf(usual))
    .reduce((best, row) => (row.allocatedBytes > best.allocatedBytes ? row : best), usual);
}

/** @param {Row[]} rows @param {number} time */
export const countSince = (rows, time) => rows.findLastIndex((row) => row.time >= time) + 1;

/** @param {Row[]} rows @param {number} now */
const isQuiet = (rows, now) =>
  now - rows[0].time > 2 * DAY &&
  rows.every((row, at) => at === 0 || rows[at - 1].time - row.time < now - rows[0].time);

/** @param {Row[]} failures those of the period, and all that are known from before it @param {Period} period */
export function trendsOf(failures, { comparedSince, comparedUntil, seenUntil, beforeSince }) {
  /** @type {Record<string, {last: Row, now: number, before: number}[]>} */
  const trends = { New: [], Worse: [], Ended: [] };
  for (const [, rows] of grouped(failures.filter(isInProblem), (row) => row.problem)) {
    const [last, now] = [rows[0], countSince(rows, comparedSince)];
    const before = countSince(rows, beforeSince) - now;
    if ((now === 0 && comparedUntil === seenUntil) || isQuiet(rows, seenUntil))
      trends.Ended.push({ last, now, before: rows.length - now });
    else if (now === rows.length) trends.New.push({ last, now, before });
    else if (now >= 1.5 * before && now - before >= 3) trends.Worse.push({ last, now, before });
  }
  for (const list of Object.values(trends)) list.sort((one, other) => other.now + other.before - one.now - one.before);
  return trends;
}
