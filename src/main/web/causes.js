/**
 * The columns of causes.json. The last says what one problem is: the cause on a "node", in a "job", or one "error" of a job.
 * @type {Map<string, [words: string, colour: string, category: string, problem: string]>}
 */
const causeFacts = new Map();

/** @param {object} json the content of causes.json */
export function learnCauses(json) {
  for (const [name, facts] of Object.entries(json)) causeFacts.set(name, facts);
}

/** @param {string} name A later release's cause counts as UNKNOWN, as it does in the report. */
export const knownCause = (name) => (causeFacts.has(name) ? name : "UNKNOWN");

/** @param {number} column */
const causeFact = (column) => (/** @type {string} */ name) => causeFacts.get(name)?.[column] ?? name;
export const [causeWords, causeColour, categoryOf, problemKindOf] = [0, 1, 2, 3].map(causeFact);
