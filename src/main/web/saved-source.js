// Reads what SavedPage.java writes.

import { BaseSource } from "./base-source.js";
import { counted, timeText } from "./format.js";
import { fieldsOf, newestFirst, shared } from "./rows.js";

/** @param {Element | null} block */
export const contentOf = (block) => JSON.parse(block?.textContent ?? "null");

/** @param {Element} block */
async function unpacked(block) {
  const bytes = Uint8Array.from(atob(contentOf(block)), (letter) => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return text.split("\n");
}

export class SavedSource extends BaseSource {
  /** @type {{since?: string, heldSince?: number, until: number, seenUntil: number, filters: string, repeats: string[], sickNodes?: string[], healedJobs: Record<string, number>}} */
  about = contentOf(document.querySelector("script.about"));
  defaultSince = this.about.since ?? "all";
  defaultUntil = this.about.until;
  now = this.about.seenUntil;
  heldSince = this.about.heldSince ?? -Infinity;
  sickNodes = this.about.sickNodes;
  healedJobs = new Map(Object.entries(this.about.healedJobs));
  whyAbsent = "This file holds only what its filters and its period chose.";
  /** @type {string[][]} The ids in each batch. */
  batches = [];

  /** @param {() => void} changed */
  constructor(changed) {
    super(changed);
    const blank = fieldsOf({ cause: "", confidence: "", summary: "" });
    const repeats = new Set(this.about.repeats);
    for (const block of document.querySelectorAll("script.rows")) {
      /** @type {{textColumns: string[], texts: string[], rows: [string, ...number[]][]}} */
      const batch = contentOf(block);
      const texts = batch.texts.map(shared);
      this.batches.push(batch.rows.map(([id]) => id));
      for (const [id, time, cost, allocatedBytes, ofNode, ofTask, ...indexes] of batch.rows) {
        const row = { ...blank, id, time, cost, allocatedBytes, ofNode: !!ofNode, ofTask: !!ofTask };
        row.repeat = repeats.has(id);
        for (const [column, name] of batch.textColumns.entries()) Reflect.set(row, name, texts[indexes[column]]);
        row.jobKey = shared(`${row.user}\n${row.job}`);
        this.rows.push(row);
      }
    }
    this.rows.sort(newestFirst);
  }

  status() {
    const filters = this.about.filters && `, for ${this.about.filters}`;
    return {
      text: `Saved: ${counted(this.rows.length, "finding")} up to ${timeText(this.now)}${filters}`,
      reload: undefined,
    };
  }

  /** @param {number} since the start of what is shown */
  notice = (since) =>
    since < this.heldSince
      ? `This file holds no finding from before ${timeText(this.heldSince)}, so these figures are incomplete.`
      : "";

  /** @param {string} id */
  finding(id) {
    this.want(id, async () => {
      const batch = this.batches.findIndex((ids) => ids.includes(id));
      const lines = batch >= 0 && (await unpacked(document.querySelectorAll("script.whole")[batch]));
      if (lines) this.opened.set(id, JSON.parse(lines[this.batches[batch].indexOf(id)]));
      return Infinity;
    });
    return this.opened.get(id);
  }
}
