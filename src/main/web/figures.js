// The same figures as Tally.java. Rows come newest first.
import { fullQueue } from "./filters.js";
import { HOUR } from "./format.js";
import { grouped, telling } from "./rows.js";

const MOST_PERIODS = 72;

/** @param {[string, Row[]][]} groups */
const largestFirst = (groups) =>
  groups.filter(([name]) => name).sort(([, one], [, other]) => other.length - one.length);

/** @param {Row[]} rows @param {(row: Row) => string} keyOf */
export const ranked = (rows, keyOf) => largestFirst(grouped(rows, keyOf));

/** Each has what the filter by that queue would: both its spellings, and the queues below it. @param {Row[]} rows */
export function rankedQueues(rows) {
  const spelled = grouped(rows, (row) => row.queue).filter(([name]) => name);
  const full = spelled.map(([name]) => fullQueue(name));
  /** @param {string} queue */
  const within = (queue) =>
    spelled.reduce((all, [, own], at) => (full[at].startsWith(queue) ? all.concat(own) : all), rows.slice(0, 0));
  return largestFirst(
    spelled.flatMap(([name], at) => (full.indexOf(full[at]) === at ? [[name, within(full[at])]] : [])),
  );
}

/** @param {Row[]} failures */
export const mainCause = (failures) => ranked(telling(failures), (row) => row.cause)[0][0];

/** @param {Row[]} failures */
export const firstOf = (failures) => telling(failures).slice(-1)[0];

/** Newest first. Each has the fields of its first failure. @param {Row[]} failures */
export const runsOf = (failures) =>
  grouped(failures, (row) => row.application)
    .map(([, rows]) => ({ ...firstOf(rows), finishedAt: rows[0].time, failures: rows.length }))
    .sort((one, other) => other.finishedAt - one.finishedAt);

/** @typedef {ReturnType<typeof runsOf>[number]} Run */

/** @param {Row[]} failures at least one @param {Period} whole */
export function overTimeOf(failures, { since, seenUntil }) {
  const oldest = since === -Infinity ? failures[failures.length - 1].time : since;
  const newest = Math.max(seenUntil - 1, failures[0].time);
  const hours = Math.floor(newest / HOUR) - Math.floor(oldest / HOUR);
  const periodHours = hours < MOST_PERIODS ? 1 : Math.ceil((Math.floor(hours / MOST_PERIODS) + 1) / 24) * 24;
  const period = periodHours * HOUR;
  const first = Math.floor(oldest / period);
  const overTime = Array.from({ length: Math.floor(newest / period) - first + 1 }, (_, index) => ({
    start: (first + index) * period,
    counts: /** @type {Record<string, number>} */ ({}),
  }));
  for (const row of failures) {
    const { counts } = overTime[Math.floor(row.time / period) - first];
    counts[row.cause] = (counts[row.cause] ?? 0) + 1;
  }
  return { periodHours, overTime };
}
