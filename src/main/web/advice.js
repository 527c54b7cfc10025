import { copyButton, el } from "./dom.js";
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

/** Every setting that has a value to paste. One button copies each audience's whole set. @param {Finding} finding */
export function settingsOf({ advice = [], underHive }) {
  const hive = underHive || advice.some((each) => each.setting?.startsWith("hive."));
  return ["OWNER", "ADMIN"].map((audience) => {
    const set = advice.filter((each) => each.audience === audience && each.suggested !== undefined);
    const whole = set.map((each) => pasted(each, hive)).join(audience === "ADMIN" ? "\n" : " ");
    const lines = set.map((each) =>
      el(
        "li",
        {},
        el("code", {}, assignment(each)),
        el("span", { className: "quiet" }, each.current && ` now ${each.current}`),
      ),
    );
    return set.length > 0 && el("div", { className: "settings" }, el("ul", {}, ...lines), copyButton("Copy", whole));
  });
}

/** Counterpart: Advice.sentence. @param {Advice} advice */
const sentence = ({ text, setting, suggested }) =>
  setting && suggested === undefined && !text.includes(setting) ? `${text} The setting is ${setting}.` : text;

/** @param {Advice} advice */
export const adviceText = (advice) =>
  el("p", {}, el("b", {}, advice.audience === "ADMIN" ? "Admin: " : "Job owner: "), sentence(advice));
