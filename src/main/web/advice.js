import { copyable, el } from "./dom.js";
import { forShell } from "./format.js";

/** @param {Advice} advice */
const assignment = (advice) => `${advice.setting}=${advice.suggested}`;

/** An admin's settings go in a file, and an owner's to the job's client. Counterpart: PasteLines. @param {Advice} advice @param {boolean} hive */
function pasted(advice, hive) {
  const text = assignment(advice);
  if (advice.audience === "ADMIN") return text;
  if (text.startsWith("spark.")) return `--conf ${forShell(text)}`;
  if (!hive) return `-D${forShell(text)}`;
  return text.startsWith("tez.am.") ? `--hiveconf ${forShell(text)}` : `SET ${text.replaceAll(";", "\\;")};`;
}

/** The owner's settings belong together, so one button copies them. An admin's are alternatives. @param {Finding} finding */
export function settingsOf({ advice = [], underHive }) {
  const hive = underHive || advice.some((each) => each.setting?.startsWith("hive."));
  const valued = advice.filter((each) => each.suggested !== undefined);
  const owners = valued.filter((each) => each.audience === "OWNER");
  /** @param {Advice} each */
  const line = (each) =>
    el(
      "p",
      {},
      el("code", {}, assignment(each)),
      el("span", { class: "quiet" }, each.current && ` now ${each.current}`),
    );
  return [owners, ...valued.filter((each) => !owners.includes(each)).map((each) => [each])]
    .filter((set) => set.length > 0)
    .map((set) => copyable(set.map((each) => pasted(each, hive)).join(" "), ...set.map(line)));
}

/** The text of an advice with a value is about its setting. Counterpart: Advice.sentence. @param {Advice} advice */
function sentence({ text, setting, suggested }) {
  if (!setting || text.includes(setting)) return text;
  return suggested === undefined ? `${text} The setting is ${setting}.` : `Change ${setting}. ${text}`;
}

/** @param {Advice} advice */
export const adviceText = (advice) =>
  el("p", {}, el("b", {}, advice.audience === "ADMIN" ? "Admin: " : "Job owner: "), sentence(advice));
