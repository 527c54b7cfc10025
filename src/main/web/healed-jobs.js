// The same rules as HealedJobs.java, which explains them.
import { grouped } from "./rows.js";

const DEFAULT_NAME = /^(?:HIVE-|SparkSQL::|streamjob|pyspark-shell|PySparkShell|Spark shell)/;

/** @param {number[]} failures when each failed run last failed @param {number[]} passes when each other run started */
function passesThatHeal(failures, passes) {
  const events = [...passes.map((time) => [time, 1]), ...failures.map((time) => [time, 0])];
  let [latest, mostBetween] = [-Infinity, 1];
  for (const [, passed] of events.sort(([one], [other]) => one - other)) {
    if (!passed) mostBetween = Math.max(mostBetween, latest);
    latest = passed ? latest + 1 : 0;
  }
  return latest > mostBetween ? latest : 0;
}

/**
 * The runs that each healed job has passed since its last failure.
 * @param {Row[]} failures those that are shown @param {Source} source @param {Period} period @returns {Map<string, number>}
 */
export function healedJobs(failures, source, { since, beforeSince }) {
  if ("healedJobs" in source) return source.healedJobs;
  const from = since === -Infinity ? since : beforeSince;
  const own = failures.filter((row) => !row.ofNode && !DEFAULT_NAME.test(row.applicationName));
  if (own.length > 0) source.needRuns(from);
  const lastFailure = new Map();
  for (const { problem, application, time } of source.rows)
    if (problem && !lastFailure.has(application)) lastFailure.set(application, time);
  const healed = new Map();
  for (const [job, rows] of grouped(own, (row) => row.jobKey)) {
    const failed = new Map(rows.map(({ application }) => [application, lastFailure.get(application)]));
    const passes = [];
    for (const { id, time, status } of source.runs.get(job)?.values() ?? []) {
      if (time < from) continue;
      if (status === "FAILED" || lastFailure.has(id)) failed.set(id, lastFailure.get(id) ?? time);
      else if (status === "SUCCEEDED") passes.push(time);
    }
    const latest = passesThatHeal([...failed.values()], passes);
    if (latest > 0) healed.set(job, latest);
  }
  return healed;
}
