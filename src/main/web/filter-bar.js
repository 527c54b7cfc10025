import { causeWords } from "./causes.js";
import { el } from "./dom.js";
import { momentText } from "./format.js";
import { addressOf, addressWith, goTo } from "./place.js";

/** A longer list opens slowly, so it holds those with the newest findings. */
const MOST_CHOICES = 1000;
const TIMES = { "1h": "Last hour", "24h": "Last 24 hours", "7d": "Last 7 days", "30d": "Last 30 days", all: "All" };
const CHOSEN = /** @type {const} */ ([
  ["cause", "Cause", "cause"],
  ["user", "User", "user"],
  ["queue", "Queue", "queue"],
  ["node", "Node", "node"],
  ["name", "Job", "job"],
]);

let choices = { version: -1, values: /** @type {string[][]} */ ([]) };

/** @param {string} name @param {Child} field */
const labelled = (name, field) => el("label", { key: name }, el("span", {}, name), field);

/** @param {string} name @param {string} id @param {string} value @param {string[][]} options @param {(value: string) => void} choose */
function select(name, id, value, options, choose) {
  const onChange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const items = options.map(([key, text]) => el("option", { key, value: key }, text));
  return labelled(name, el("select", { id, value, onChange, class: id !== "time" && value ? "set" : "" }, ...items));
}

/** @param {"since" | "until"} id @param {number} time */
function dateField(id, time) {
  /** A year is typed digit by digit, and is too early until the last. @param {{target: HTMLInputElement}} change */
  const onChange = ({ target }) => target.validity.valid && goTo({ [id]: target.value }, id);
  /** What is half typed has no value, and must not be overwritten. @param {HTMLInputElement | null} field */
  const ref = (field) => {
    if (field && field !== document.activeElement)
      field.value = Number.isFinite(time) ? momentText(time).slice(0, 16) : "";
  };
  return el("input", { id, type: "datetime-local", min: "2000-01-01T00:00", max: "9999-01-01T00:00", onChange, ref });
}

/** @param {Place} place @param {Period} period @param {Source} source */
function filterFields(place, period, source) {
  if (choices.version !== source.version) {
    const values = CHOSEN.map(([, , field]) =>
      [...new Set(source.rows.map((row) => row[field]))].slice(0, MOST_CHOICES),
    );
    choices = { version: source.version, values };
  }
  const since = place.since ?? source.defaultSince;
  const time = since in TIMES && !place.until ? since : "";
  const [from, before] = [Math.max(period.since, period.beforeSince), period.until];
  /** @param {string} since */
  const choose = (since) => goTo(since ? { since, until: "" } : { since: momentText(from), until: momentText(before) });
  return [
    select("Time", "time", time, Object.entries({ ...TIMES, "": "Between…" }), choose),
    !time && [
      labelled("From (UTC)", dateField("since", period.since)),
      labelled("Before (UTC)", dateField("until", period.until)),
    ],
    CHOSEN.map(([part, name], index) => {
      const values = [...new Set([...choices.values[index], place[part] ?? ""])].filter(Boolean).sort();
      const options = [["", "All"], ...values.map((value) => [value, part === "cause" ? causeWords(value) : value])];
      return select(name, part, place[part] ?? "", options, (value) => goTo({ [part]: value }));
    }),
  ];
}

/** An application's view takes no filter, so it has only the search. @param {Place} place @param {Period} period @param {Source} source @param {boolean} searchOnly */
export function filterBar(place, period, source, searchOnly) {
  const onInput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    goTo({ view: "findings", q: target.value }, "search");
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: "Id, exit status or words",
    value: place.q ?? "",
    onInput,
  });
  const chips = {
    problem: place.problem && `One problem: ${place.problem}`,
    only: place.only && (place.only === "node" ? "Caused by the node" : "Not failures"),
  };
  const inList = place.view === "findings" && !searchOnly;
  const isFiltered = !searchOnly && Object.keys(place).some((part) => part !== "view");
  return el(
    "search",
    { id: "filters" },
    !searchOnly && filterFields(place, period, source),
    labelled("Find", search),
    inList &&
      Object.entries(chips).map(
        ([part, text]) => text && el("a", { class: "chip", href: addressWith({ [part]: "" }) }, `${text} ×`),
      ),
    isFiltered && el("a", { id: "clear", href: addressOf({ view: place.view }) }, "Clear filters"),
  );
}
