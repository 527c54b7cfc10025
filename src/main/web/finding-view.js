import { adviceText, settingsOf } from "./advice.js";
import { card, causeLabel, el, link, onceLoaded, quiet } from "./dom.js";
import { lifeText, sizeText, timeText } from "./format.js";
import { curveChart, holdersPicture } from "./memory-charts.js";
import { rowOf } from "./rows.js";

const RETRY_WORDS = new Map([
  ["SAME", "It may pass as it is"],
  ["ADVISED", "Once the advice is applied"],
  ["NEVER", "Not until a person acts"],
]);

/** @param {Finding} finding */
function factsOf(finding) {
  const row = rowOf(finding);
  const life = Math.round((row.time - Date.parse(finding.startedAt ?? "")) / 1000);
  const facts = {
    Container: row.id,
    Job: row.job && link({ view: "jobs", user: row.user, name: row.job }, row.applicationName || row.job),
    Application: row.application && link({ view: "findings", app: row.application }, row.application),
    User: row.user && link({ view: "", user: row.user }, row.user),
    Queue: row.queue && link({ view: "", queue: row.queue }, row.queue),
    Node: row.node && link({ view: "", node: row.node }, row.node),
    Ended: timeText(row.time) + (life >= 0 ? `, after ${lifeText(life)}` : ""),
    "Exit status": row.exitStatus,
    Role: [finding.framework, finding.role].filter(Boolean).join(" ").toLowerCase().replaceAll("_", " "),
    Task: [finding.task, finding.vertex].filter(Boolean).join(", "),
    Signature: row.signature,
    Error: finding.errorKind,
    Rerun: RETRY_WORDS.get(finding.retry ?? ""),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return el("dl", {}, ...known.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

/** Counterpart: Cause.mayBeOfMemory. @param {Finding} finding */
const mayBeOfMemory = ({ cause, category }) =>
  (category === "MEMORY" && !["YARN_VMEM_LIMIT", "JVM_THREAD_LIMIT"].includes(cause)) ||
  cause === "UNEXPLAINED_SIGKILL";

/** @param {Finding} finding */
function postMortem(finding) {
  const { advice = [], evidence = [], unchecked = [], memory = {}, nodeMemory = {} } = finding;
  const { samples = [] } = memory;
  const { holders = [], totalBytes } = nodeMemory;
  const cause = finding.lastTaskCause ?? finding.cause;
  const verdict = el(
    "h2",
    {},
    causeLabel(cause),
    el(
      "span",
      { className: "target" },
      `${cause}, ${finding.lastTaskError ? "likely" : finding.confidence.toLowerCase()}`,
    ),
  );
  return [
    el(
      "section",
      { id: "verdict", className: "card" },
      verdict,
      el("p", { className: "summary" }, finding.summary),
      factsOf(finding),
    ),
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

/** @param {string} id @param {Source} source */
export const findingView = (id, source) => [onceLoaded(source, id, postMortem)];
