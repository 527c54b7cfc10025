import { isNodesCause, knownCause } from "./causes.js";
import { jobName } from "./job-names.js";

/** @param {Finding} finding */
export const idOf = (finding) =>
  (finding.containerId ?? "unknown") + (finding.relaunch === undefined ? "" : `-${finding.relaunch}`);

/** @param {Finding} finding @returns {Row} */
export function rowOf(finding) {
  const time = Date.parse(finding.finishedAt ?? "") || 0;
  const allocatedBytes = finding.memory?.allocatedBytes ?? 0;
  const millis = Math.max(0, time - (Date.parse(finding.startedAt ?? "") || time));
  const cause = knownCause(finding.lastTaskCause ?? finding.cause);
  const ofTask = finding.lastTaskCause !== undefined;
  return withKeys({
    id: idOf(finding),
    time,
    cost: ofTask ? 0 : Math.round(((allocatedBytes / 2 ** 20) * millis) / 1000),
    allocatedBytes,
    ofNode:
      !ofTask && (isNodesCause(cause) || (cause === "LAUNCH_FAILURE" && finding.advice?.[0]?.audience === "ADMIN")),
    ofTask,
    counted: false,
    cause,
    category: cause === "UNKNOWN" ? "UNEXPLAINED" : finding.category,
    application: finding.applicationId ?? "",
    applicationName: finding.applicationName ?? "",
    user: finding.user ?? "",
    queue: finding.queue ?? "",
    node: finding.node ?? "",
    role: finding.role ?? "",
    signature: finding.signature ?? "",
    exitStatus: String(finding.exitStatus ?? ""),
    task: finding.task ?? "",
    job: "",
    jobKey: "",
    problemKey: "",
  });
}

/** @type {Map<string, string>} */
const sharedKeys = new Map();

/** Grouping is several times faster when equal keys are one string. @param {string} key */
const sharedKey = (key) => sharedKeys.get(key) ?? (sharedKeys.set(key, key) && key);

/** Call again when its application's name becomes known. @param {Row} row */
export function withKeys(row) {
  row.job = row.applicationName ? jobName(row.applicationName) : row.application;
  row.jobKey = sharedKey(`${row.user}\n${row.job}`);
  row.problemKey = sharedKey(`${row.cause}\n${row.ofNode ? row.node : `${row.jobKey}\n${row.role}`}`);
  return row;
}

/**
 * Says which failed tasks count. Counterpart: Row.failures, which explains it.
 * @param {Row[]} rows newest first @param {(row: Row) => boolean} isInPeriod
 */
export function markFailedTasks(rows, isInPeriod) {
  const tasks = rows.filter((row) => row.ofTask && isInPeriod(row));
  const open = new Set(tasks.map((row) => row.application));
  for (const row of tasks.length > 0 ? rows : [])
    if (!row.ofTask && isFailure(row) && isInPeriod(row)) open.delete(row.application);
  for (const row of tasks) row.counted = open.delete(row.application);
}

/** @param {Row} row */
export const isFailure = (row) => (row.ofTask ? row.counted : row.category !== "BENIGN");

/** @param {Row[]} rows */
export const costOf = (rows) => rows.reduce((sum, row) => sum + row.cost, 0);

/** @param {Row[]} rows */
export const gibHoursOf = (rows) => Math.round(costOf(rows) / (1024 * 3.6)) / 1000;

/** Each group keeps the rows' order. The groups are sorted by key. @param {Row[]} rows @param {(row: Row) => string} keyOf */
export function grouped(rows, keyOf) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return new Map([...groups].sort(([one], [other]) => (one < other ? -1 : 1)));
}
