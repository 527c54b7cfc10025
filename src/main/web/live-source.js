import { DAY, HOUR } from "./figures.js";
import { counted, timeText } from "./format.js";
import { rowOf, withKeys } from "./rows.js";
import { Listing, oneEntity } from "./timeline.js";
import { writtenByNodes } from "./trust.js";

const FINDING = "CORONER_FINDING";
const APPLICATION = "YARN_APPLICATION";
const REFRESH_MILLIS = 30_000;
const RETRY_MILLIS = 3000;
/** A node publishes a finding late if Timeline was away, so each refresh looks this far back. */
const LATE = HOUR / 4;

/** @implements {Source} */
export class LiveSource {
  /** @type {Row[]} */
  rows = [];
  version = 0;
  defaultSince = "7d";
  loading = false;
  failure = "";
  neededSince = Infinity;
  readAt = Date.now();
  ids = new Set();
  findings = new Listing(FINDING);
  applications = new Listing(APPLICATION);
  /** @type {Map<string, {applicationName: string, queue: string}>} */
  names = new Map();
  /** @type {Map<string, Row[]>} The rows whose application has yet to be looked up. */
  unnamed = new Map();
  /** @type {Map<string, Promise<Finding | undefined>>} */
  opened = new Map();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    setInterval(
      () => (this.failure || (!document.hidden && Date.now() - this.readAt > REFRESH_MILLIS)) && this.read(),
      RETRY_MILLIS,
    );
  }

  now() {
    return Date.now();
  }

  status() {
    if (this.failure) return "Not connected";
    return this.loading
      ? `Loading… ${counted(this.rows.length, "finding")} so far`
      : `Live, as of ${timeText(this.readAt)}`;
  }

  notices() {
    const nameless =
      !this.loading && !this.failure && this.rows.length > 0 && this.rows.every((row) => !row.applicationName);
    return [
      this.failure,
      nameless
        ? "Jobs' names and queues are missing. Timeline gets them with yarn.system-metrics-publisher.enabled."
        : "",
    ].filter(Boolean);
  }

  /** @param {number} since */
  need(since) {
    this.neededSince = Math.min(this.neededSince, since);
    if (!this.failure && this.findings.reached > this.neededSince) this.read();
  }

  async read() {
    if (this.loading) return;
    this.loading = true;
    try {
      if (Date.now() - this.readAt > REFRESH_MILLIS) await this.refresh();
      while (this.findings.reached >= this.neededSince && this.findings.reached !== -Infinity) {
        const behind =
          this.applications.reached > this.findings.reached - DAY && this.applications.reached !== -Infinity;
        const [findings, applications] = await Promise.all([
          this.findings.next().then(writtenByNodes),
          behind || this.version === 0 ? this.applications.next() : [],
        ]).catch((failure) => {
          // One of the two may have moved on, and its page is lost.
          this.findings = new Listing(FINDING);
          this.applications = new Listing(APPLICATION);
          throw failure;
        });
        for (const application of applications) this.name(application.id, application.info);
        this.add(findings);
      }
      await this.nameTheRest();
      this.failure = "";
    } catch (failure) {
      this.failure = failure instanceof Error ? failure.message : String(failure);
    }
    this.loading = false;
    this.changed();
  }

  async refresh() {
    const startedAt = Date.now();
    for (const newest = new Listing(FINDING); newest.reached > this.readAt - LATE; )
      this.add(await writtenByNodes(await newest.next()));
    this.readAt = startedAt;
  }

  /** @param {import("./timeline.js").Entity[]} entities */
  add(entities) {
    const fresh = entities.filter(({ id }) => !this.ids.has(id));
    for (const { id, info } of fresh) {
      this.ids.add(id);
      const row = rowOf(/** @type {Finding} */ ({ ...this.names.get(String(info.applicationId)), ...info }));
      this.rows.push(row);
      if (!this.names.has(row.application))
        this.unnamed.get(row.application)?.push(row) ?? this.unnamed.set(row.application, [row]);
    }
    if (fresh.length > 0) {
      this.rows.sort((one, other) => other.time - one.time);
      this.version++;
      this.changed();
    }
  }

  /** @param {string} id @param {Record<string, unknown>} info */
  name(id, info) {
    const names = {
      applicationName: String(info.YARN_APPLICATION_NAME ?? ""),
      queue: String(info.YARN_APPLICATION_QUEUE ?? ""),
    };
    this.names.set(id, names);
    for (const row of names.applicationName ? (this.unnamed.get(id) ?? []) : []) withKeys(Object.assign(row, names));
    if (this.unnamed.delete(id)) this.version++;
  }

  /** A few are asked for one by one. For many, a listing is cheaper. */
  async nameTheRest() {
    while (this.unnamed.size > 20 && this.applications.reached !== -Infinity) {
      for (const application of await this.applications.next()) this.name(application.id, application.info);
      this.changed();
    }
    for (const [index, id] of [...this.unnamed.keys()].entries()) {
      this.name(id, (index < 200 && (await oneEntity(APPLICATION, id))?.info) || {});
    }
  }

  /** @param {string} id */
  finding(id) {
    const known = this.opened.get(id) ?? this.fetchFinding(id);
    this.opened.set(id, known);
    known.then(
      (finding) => finding ?? this.opened.delete(id),
      () => this.opened.delete(id),
    );
    return known;
  }

  /** @param {string} id @returns {Promise<Finding | undefined>} */
  async fetchFinding(id) {
    const entity = await oneEntity(FINDING, id);
    const info = entity && (await writtenByNodes([entity]))[0]?.info;
    const application = String(info?.applicationId);
    if (info && !this.names.has(application))
      this.name(application, (await oneEntity(APPLICATION, application))?.info ?? {});
    return info && { ...this.names.get(application), ...info };
  }
}
