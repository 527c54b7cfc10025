import { copyButton, el } from "./dom.js";
import { forShell } from "./format.js";

/** @param {Advice} advice */
const assignment = (advice) => `${advice.setting}=${advice.suggested}`;

/** An owner's settings go on a command line, and an admin's in a file. @param {Advice} advice */
const pasted = (advice) =>
  advice.audience === "ADMIN"
    ? assignment(advice)
    : (advice.setting?.startsWith("spark.") ? "--conf " : "-D") + forShell(assignment(advice));

/** Every setting that has a value to paste. One button copies each audience's whole set. @param {Advice[]} advice */
export function settingsOf(advice) {
  return ["OWNER", "ADMIN"].map((audience) => {
    const set = advice.filter((each) => each.audience === audience && each.suggested !== undefined);
    const whole = set.map(pasted).join(audience === "ADMIN" ? "\n" : " ");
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
