import { causeWords } from "./causes.js";

/** @param {string} queue */
export const fullQueue = (queue) => `${queue}.`.replace(/^(?:root\.)?/, "root.");

/** Exact filters, as report has them. Rows from before the period stay, for comparing. @param {Row[]} rows @param {Place} place @param {Period} period */
export function filtered(rows, { cause, user, node, name, queue }, { since, beforeSince, end }) {
  const start = Math.min(since, beforeSince);
  const known = queue ? [...new Set(rows.map((row) => row.queue))] : [];
  const queues = new Set(known.filter((each) => each && fullQueue(each).startsWith(fullQueue(queue ?? ""))));
  return rows.filter(
    (row) =>
      row.time >= start &&
      row.time < end &&
      (!cause || row.cause === cause) &&
      (!user || row.user === user) &&
      (!node || row.node === node) &&
      (!name || row.job === name || row.applicationName === name) &&
      (!queue || queues.has(row.queue)),
  );
}

/** The application of any id that YARN or a framework's client prints, wherever it is in the text. */
export function applicationIn(text = "") {
  const id = /(?:application|job|appattempt|container(?:_e\d+)?|task|attempt|dag|vertex)_(\d+)_(\d{4,}|\d+(?=_))/i.exec(
    text,
  );
  return id ? `application_${id[1]}_${id[2].padStart(4, "0")}` : "";
}

const SEARCHED = /** @type {const} */ ([
  "summary",
  "id",
  "application",
  "task",
  "applicationName",
  "user",
  "node",
  "cause",
  "signature",
  "errorKind",
]);

/** A short number is an exit status. Any other word may be part of any text of a row. @param {Row[]} rows @param {string} query */
export function searched(rows, query) {
  let found = rows;
  for (const word of query.split(/[\s,]+/).filter(Boolean)) {
    const part = new RegExp(word.replace(/[^\w]/g, "\\$&") + (/_\d{4,}$/.test(word) ? "(?!\\d)" : ""), "i");
    /** @param {Row} row */
    const hasWord = (row) => part.test(causeWords(row.cause)) || SEARCHED.some((field) => part.test(row[field]));
    found = found.filter(/^-\d+$|^(?:0|[1-9]\d{0,2})$/.test(word) ? (row) => row.exitStatus === word : hasWord);
  }
  return found;
}
