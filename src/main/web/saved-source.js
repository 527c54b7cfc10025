// Reads what SavedPage.java writes.
import { counted, timeText } from "./format.js";
import { withKeys } from "./rows.js";

/** @param {Element | null} block */
export const contentOf = (block) => JSON.parse(block?.textContent ?? "null");

/** @param {Element} block @returns {Promise<string[]>} */
async function unpacked(block) {
  const letters = atob(contentOf(block));
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return (await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text()).split(
    "\n",
  );
}

/** @implements {Source} */
export class SavedSource {
  /** @type {Row[]} */
  rows = [];
  version = 0;
  loading = false;
  /** @type {{since?: string, holdsSince?: number, until: number, filters: string}} */
  about = contentOf(document.querySelector("script.about"));
  defaultSince = this.about.since ?? "all";
  wholes = document.querySelectorAll("script.whole");
  /** @type {string[][]} The ids in each batch. */
  batches = [];
  /** @type {Map<string, Promise<Finding>>} */
  opened = new Map();

  constructor() {
    for (const block of document.querySelectorAll("script.rows")) {
      /** @type {{texts: string[], rows: [string, ...number[]][]}} */
      const { texts, rows } = contentOf(block);
      this.batches.push(rows.map(([id]) => id));
      for (const [id, time, cost, allocatedBytes, ofNode, ofTask, ...rest] of rows) {
        const [cause, category, application, applicationName, user, queue, node, role, signature, exitStatus, task] =
          rest.map((index) => texts[index]);
        this.rows.push(
          withKeys({
            id,
            time,
            cost,
            allocatedBytes,
            ofNode: ofNode === 1,
            ofTask: ofTask === 1,
            counted: false,
            cause,
            category,
            application,
            applicationName,
            user,
            queue,
            node,
            role,
            signature,
            exitStatus,
            task,
            job: "",
            jobKey: "",
            problemKey: "",
          }),
        );
      }
    }
    this.rows.sort((one, other) => other.time - one.time);
  }

  now() {
    return this.about.until;
  }

  status() {
    return `Saved: ${counted(this.rows.length, "finding")} up to ${timeText(this.about.until)}${this.about.filters && `, for ${this.about.filters}`}`;
  }

  /** @param {number} neededSince */
  notices(neededSince) {
    const { holdsSince = -Infinity } = this.about;
    return neededSince < holdsSince
      ? [`This file holds no finding from before ${timeText(holdsSince)}, so what needs earlier ones is incomplete.`]
      : [];
  }

  need() {}

  /** @param {string} id */
  async finding(id) {
    const batch = this.opened.has(id) ? -1 : this.batches.findIndex((ids) => ids.includes(id));
    if (batch >= 0)
      this.opened.set(
        id,
        unpacked(this.wholes[batch]).then((lines) => JSON.parse(lines[this.batches[batch].indexOf(id)])),
      );
    return this.opened.get(id);
  }
}
