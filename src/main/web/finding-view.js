import { adviceText, settingsOf } from "./advice.js";
import { categoryOf } from "./causes.js";
import { card, causeLabel, el, link, quiet } from "./dom.js";
import { inWords, lifeText, sizeText, timeText } from "./format.js";
import { jobName } from "./job-names.js";
import { curveChart, holdersPicture } from "./memory-charts.js";
import { addressOf } from "./place.js";
import { fieldsOf } from "./rows.js";

const RETRY_WORDS = new Map([
  ["SAME", "It may pass as it is"],
  ["ADVISED", "Once the advice is applied"],
  ["NEVER", "Not until a person acts"],
]);

/** @param {Finding} finding */
function factsOf(finding) {
  const row = fieldsOf(finding);
  const life = Math.round((row.time - Date.parse(finding.startedAt ?? "")) / 1000);
  const facts = {
    Container: row.id,
    Job:
      row.applicationName &&
      link(addressOf({ view: "jobs", user: row.user, name: jobName(row.applicationName) }), row.applicationName),
    Application: row.application && link(addressOf({ app: row.application }), row.application),
    User: row.user && link(addressOf({ user: row.user }), row.user),
    Queue: row.queue && link(addressOf({ queue: row.queue }), row.queue),
    Node: row.node && link(addressOf({ node: row.node }), row.node),
    Ended: timeText(row.time) + (life >= 0 ? `, after ${lifeText(life)}` : ""),
    "Exit status": row.exitStatus,
    Role: inWords([finding.framework, finding.role].filter(Boolean).join(" ")),
    Task: [finding.task, finding.vertex].filter(Boolean).join(", "),
    Signature: row.signature,
    Error: finding.errorKind,
    Rerun: RETRY_WORDS.get(finding.retry ?? ""),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return el(
    "dl",
    {},
    ...known.map(([name, value]) => el("div", { key: name }, el("dt", {}, name), el("dd", {}, value))),
  );
}

/** Counterpart: Cause.mayBeOfMemory. @param {Finding} finding */
const mayBeOfMemory = ({ cause }) =>
  (categoryOf(cause) === "MEMORY" && !["YARN_VMEM_LIMIT", "JVM_THREAD_LIMIT"].includes(cause)) ||
  cause === "UNEXPLAINED_SIGKILL";

/** @param {Finding} finding */
export function postMortem(finding) {
  const { advice = [], evidence = [], unchecked = [], memory = {}, nodeMemory = {} } = finding;
  const { samples = [] } = memory;
  const { holders = [], totalBytes } = nodeMemory;
  const cause = finding.lastTaskCause ?? finding.cause;
  const confidence = finding.lastTaskError ? "likely" : inWords(finding.confidence);
  const verdict = [causeLabel(cause), el("span", { class: "target" }, `${cause}, ${confidence}`)];
  return [
    card("verdict", verdict, el("p", { class: "summary" }, finding.summary), factsOf(finding)),
    advice.length > 0 && card("advice", "What to do", ...advice.map(adviceText), ...settingsOf(finding)),
    card("evidence", "Evidence", ...evidence.flatMap((each) => [quiet(each.source), el("pre", {}, each.text)])),
    samples.length > 1 &&
      mayBeOfMemory(finding) &&
      card("curve", "Its memory", curveChart(samples, memory.allocatedBytes)),
    holders.length > 0 &&
      card(
        "holders",
        `Who held the node's ${totalBytes ? sizeText(totalBytes) : "memory"}`,
        holdersPicture(holders, finding.containerId),
      ),
    unchecked.length > 0 && card("unchecked", "Not checked", ...unchecked.map((each) => el("p", {}, each))),
  ];
}
