// A master knows why it stopped a worker, and the worker's node does not. The same causes as Hindsight.java gives.
import { categoryOf, causeWords } from "./causes.js";

const OPEN_CAUSES = ["STOPPED_BY_RESOURCEMANAGER", "UNEXPLAINED_SIGTERM", "UNKNOWN"];
const TOLD_CAUSES = ["HEARTBEAT_TIMEOUT", "STOPPED_BY_APPLICATION", "PREEMPTED", "NODE_LOST"];

/** @param {Finding} finding */
const isUnfinishedTask = ({ task, confidence, cause }) =>
  task && confidence !== "CERTAIN" && ["STOPPED_BY_APPLICATION", "HEARTBEAT_TIMEOUT"].includes(cause);

/** @param {Finding} finding */
export const masterMayKnowMore = (finding) =>
  !finding.lastTaskError && (OPEN_CAUSES.includes(finding.cause) || isUnfinishedTask(finding));

/** @param {Finding} master @param {WorkerEnd} worker @param {Finding} finding */
function isSameContainer(master, worker, finding) {
  if (worker.containerId) return worker.containerId === finding.containerId;
  if (worker.task) return worker.task === finding.task;
  const [attempt, its] = [master, finding].map((each) => each.containerId?.split("_").at(-2));
  return worker.executorId && worker.executorId === finding.executorId && attempt === its;
}

/** @param {Finding} finding @param {Finding[]} masters those of its application @returns {Finding} */
export function withMastersWord(finding, masters) {
  const words = masters.flatMap((master) =>
    (master.workers ?? []).filter((each) => isSameContainer(master, each, finding)),
  );
  const direct = words.find(({ cause }) =>
    isUnfinishedTask(finding)
      ? cause !== "UNKNOWN"
      : categoryOf(cause) === "MEMORY" && categoryOf(finding.cause) !== "BENIGN",
  );
  const word = masterMayKnowMore(finding) && (direct ?? words.find(({ cause }) => TOLD_CAUSES.includes(cause)));
  if (!word) return finding;
  return {
    ...finding,
    cause: word.cause,
    signature: direct?.signature,
    confidence: direct && !isUnfinishedTask(finding) ? "LIKELY" : "CERTAIN",
    summary: `By its master's log: ${causeWords(word.cause).toLowerCase()}.`,
    evidence: [...(word.evidence ? [word.evidence] : []), ...(finding.evidence ?? [])],
    advice: [{ audience: "OWNER", text: `For what to do, run: coroner show ${finding.containerId}` }],
    unchecked: [],
  };
}
