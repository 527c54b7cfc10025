import { categoryOf, knownCause, problemKindOf } from "./causes.js";
import { DAY } from "./format.js";
import { problemOf } from "./problem-id.js";

/** @type {Map<string, string>} */
const sharedTexts = new Map();

/** Grouping is several times faster when equal texts are one string. */
export const shared = (text = "") => sharedTexts.get(text) ?? (sharedTexts.set(text, text) && text);

/** What the page keeps of a finding. Row.java says what each field means. @param {Finding} finding */
export function fieldsOf(finding) {
  const time = Date.parse(finding.finishedAt ?? "") || 0;
  const allocatedBytes = finding.memory?.allocatedBytes ?? 0;
  const millis = Math.max(0, time - (Date.parse(finding.startedAt ?? "") || time));
  const cause = shared(knownCause(finding.lastTaskCause ?? finding.cause));
  const ofTask = finding.lastTaskCause !== undefined;
  const ofAdmin = cause === "LAUNCH_FAILURE" && finding.advice?.[0]?.audience === "ADMIN";
  return {
    id: (finding.containerId ?? "unknown") + (finding.relaunch === undefined ? "" : `-${finding.relaunch}`),
    time,
    cost: ofTask ? 0 : Math.round(((allocatedBytes / 2 ** 20) * millis) / 1000),
    allocatedBytes,
    ofNode: !ofTask && (problemKindOf(cause) === "node" || ofAdmin),
    ofTask,
    repeat: false, // set by markRepeats
    cause,
    problem: "",
    job: finding.job || (finding.applicationId ?? ""),
    jobKey: "",
    application: shared(finding.applicationId),
    applicationName: finding.applicationName ?? "",
    user: shared(finding.user),
    queue: shared(finding.queue),
    node: shared(finding.node),
    role: shared(finding.role),
    signature: shared(finding.signature),
    errorKind: shared(finding.errorKind),
    size: shared([allocatedBytes, ...(finding.advice ?? []).map((each) => each.current)].join(" ")),
    summary: finding.lastTaskError ?? finding.summary,
    exitStatus: String(finding.exitStatus ?? ""),
    task: finding.task ?? "",
  };
}

/** Call again when its job's name or its cause changes. @param {Row} row */
export function withKeys(row) {
  row.jobKey = shared(`${row.user}\n${row.job}`);
  row.problem = categoryOf(row.cause) === "BENIGN" ? "" : shared(problemOf(row));
  return row;
}

/** @param {Row} one @param {Row} other */
export const newestFirst = (one, other) => other.time - one.time || (one.id < other.id ? 1 : -1);

/** Counterpart: Repeats.java, which explains it. @param {Row[]} rows all of them, newest first */
export function markRepeats(rows) {
  const [lastTask, lastFailure, lastOwnFailure] = [new Map(), new Map(), new Map()];
  for (const row of rows.toReversed()) {
    if (row.problem) (row.ofTask ? lastTask : lastFailure).set(row.application, row);
    if (row.problem && !row.ofTask && row.cause !== "WORKERS_FAILED") lastOwnFailure.set(row.application, row);
  }
  for (const row of rows.filter((each) => each.ofTask || each.cause === "WORKERS_FAILED")) {
    const other = (row.ofTask ? lastFailure : lastOwnFailure).get(row.application);
    row.repeat = other?.time >= row.time - DAY || (row.ofTask && lastTask.get(row.application) !== row);
  }
}

/** @param {Row} row */
export const isFailure = (row) => row.problem !== "" && !(row.ofTask && row.repeat);

/** @param {Row} row */
export const isInProblem = (row) => row.problem !== "" && !row.repeat;

/** Without the repeats, unless they are all that there is. @param {Row[]} failures */
export const telling = (failures) => (failures.some(isInProblem) ? failures.filter(isInProblem) : failures);

/** @param {Row[]} rows */
export function costOf(rows) {
  let sum = 0;
  for (const row of rows) sum += row.cost;
  return sum;
}

/** Each group keeps the rows' order. The groups are sorted by key. @param {Row[]} rows @param {(row: Row) => string} keyOf */
export function grouped(rows, keyOf) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    groups.get(key)?.push(row) ?? groups.set(key, [row]);
  }
  return [...groups].sort(([one], [other]) => (one < other ? -1 : 1));
}
