import { BaseSource } from "./base-source.js";
import { counted, HOUR, timeText } from "./format.js";
import { jobName } from "./job-names.js";
import { masterMayKnowMore, withMastersWord } from "./masters-word.js";
import { fieldsOf, markRepeats, newestFirst, withKeys } from "./rows.js";
import { finalStatusOf, Listing, oneEntity, viewer } from "./timeline.js";
import { writtenByNodes } from "./trust.js";

const FINDING = "CORONER_FINDING";
const APPLICATION = "YARN_APPLICATION";
const REFRESH_MILLIS = 30_000;
/** A node publishes a finding late if Timeline was away, so each refresh looks at least this far back. */
const LATE = HOUR / 4;
/** For more names than this, a listing is cheaper than asking for each. */
const FEW_NAMES = 20;
const MOST_LOOKUPS = 200;

/** What a viewer waits for is asked for often at first. @param {number} runs */
const soon = (runs) => Math.min(REFRESH_MILLIS, 2000 + 500 * runs);

/** Reads Timeline. Its rows are complete from heldSince until now. */
export class LiveSource extends BaseSource {
  defaultSince = "7d";
  defaultUntil = undefined;
  anonymous = !viewer;
  whyAbsent =
    "A finding comes some seconds after a death, so the page keeps asking. Old ones expire, and a node without Coroner makes none.";
  now = Date.now();
  neededSince = Infinity;
  /** Timeline can't list by arrival, so a late finding of a death before this time needs a reload. */
  liveSince = -Infinity;
  /** @type {Listing | undefined} */
  older;
  applications = new Listing(APPLICATION);
  lookups = 0;
  ids = new Set();
  /** @type {Map<string, {applicationName: string, job: string, queue: string}>} */
  names = new Map();
  /** @type {Map<string, Row[]>} The rows whose application has yet to be looked up. */
  unnamed = new Map();
  /** @type {Map<string, Finding[]>} By application. */
  masters = new Map();
  /** @type {Map<Row, Finding>} Those of which a master may know more. */
  undecided = new Map();

  /** @type {Map<string, Map<string, {id: string, time: number, status?: string}>>} Each job's applications. */
  runs = new Map();
  /** @type {Listing | undefined} */
  runListing;
  runsSince = Infinity;

  get heldSince() {
    return this.older?.reached ?? Infinity;
  }

  /** @param {number} since the start of what is shown */
  status(since) {
    if (this.failure()) return { text: "Not connected" };
    if (this.loading()) return { text: `Loading… ${counted(this.rows.length, "finding")} so far` };
    const asOf = `as of ${timeText(this.answeredAt)}`;
    if (this.liveSince <= since) return { text: `Live, ${asOf}` };
    const reload = () => {
      this.older = this.runListing = undefined;
      this.tasks.delete("newest");
      this.changed();
    };
    return { text: `Live for deaths since ${timeText(this.liveSince)}, ${asOf}`, reload };
  }

  notice() {
    if (this.tasks.get("names")?.failure) return "Timeline failed to give some jobs' names. The page keeps trying.";
    if (this.tasks.get("runs")?.failure) return "Timeline failed to say which runs passed. The page keeps trying.";
    return this.names.size > 0 && this.unnamed.size === 0 && this.rows.every((row) => !row.applicationName)
      ? "Jobs' names and queues are missing. Timeline gets them with yarn.system-metrics-publisher.enabled."
      : "";
  }

  /** @param {number} since */
  need(since) {
    this.neededSince = since;
    this.want("newest", () => this.readNewest());
    if (this.lacksOlder()) this.want("older", () => this.readOlder());
    this.needNames();
  }

  lacksOlder = () => this.older && this.heldSince >= this.neededSince && this.heldSince !== -Infinity;

  async readNewest() {
    const startedAt = Date.now();
    const newest = new Listing(FINDING);
    do this.add(await newest.next(writtenByNodes));
    while (this.older && newest.reached > this.now - LATE);
    this.older ??= newest;
    this.liveSince = Math.min(newest.reached, startedAt - LATE);
    Object.assign(this, { now: startedAt, applications: new Listing(APPLICATION), lookups: 0 });
    return REFRESH_MILLIS;
  }

  async readOlder() {
    while (this.older && this.lacksOlder()) this.add(await this.older.next(writtenByNodes));
    return 0;
  }

  /** @param {string} id */
  needApplication(id) {
    this.want(id, async (runs) => {
      const listing = new Listing(FINDING, { primaryFilter: `applicationId:"${id}"` });
      while (listing.reached !== -Infinity) this.add(await listing.next(writtenByNodes));
      return soon(runs);
    });
    this.needNames();
  }

  /** @param {string} id */
  finding(id) {
    this.want(`finding ${id}`, async (runs) => {
      const [entity] = await writtenByNodes(await oneEntity(FINDING, id));
      if (!entity) return soon(runs);
      this.opened.set(id, /** @type {Finding} */ (entity.info));
      this.add([entity]);
      return Infinity;
    });
    this.needNames();
    const finding = this.opened.get(id);
    const application = finding?.applicationId ?? "";
    if (finding && masterMayKnowMore(finding)) this.needApplication(application);
    return (
      finding && withMastersWord({ ...finding, ...this.names.get(application) }, this.masters.get(application) ?? [])
    );
  }

  /** @param {import("./timeline.js").Entity[]} entities */
  add(entities) {
    const fresh = entities.filter(({ id }) => !this.ids.has(id) && this.ids.add(id));
    for (const { info } of fresh) {
      const finding = /** @type {Finding} */ ({ ...info, ...this.names.get(String(info.applicationId)) });
      const row = withKeys(fieldsOf(finding));
      const { application } = row;
      this.rows.push(row);
      const brief = { ...finding, evidence: [], memory: { allocatedBytes: row.allocatedBytes } };
      if (finding.workers?.length) this.masters.set(application, [...(this.masters.get(application) ?? []), brief]);
      if (masterMayKnowMore(finding)) this.undecided.set(row, brief);
      if (!this.names.has(application))
        this.unnamed.get(application)?.push(row) ?? this.unnamed.set(application, [row]);
    }
    const touched = new Set(fresh.map(({ info }) => info.applicationId));
    for (const [row, finding] of this.undecided) {
      const masters = touched.has(row.application) && this.masters.get(row.application);
      const revised = masters && withMastersWord({ ...finding, ...this.names.get(row.application) }, masters);
      if (revised) withKeys(Object.assign(row, fieldsOf(revised)));
    }
    if (fresh.length > 0) {
      markRepeats(this.rows.sort(newestFirst));
      this.version++;
      this.changed();
    }
  }

  /** They are read once, and again by a reload. @param {number} since */
  needRuns(since) {
    this.runListing ??= new Listing(APPLICATION, { fields: "OTHERINFO,EVENTS" });
    this.runsSince = since;
    if (this.runListing.reached > since) this.want("runs", () => this.readRuns());
  }

  async readRuns() {
    while (this.runListing && this.runListing.reached > this.runsSince) {
      for (const entity of await this.runListing.next()) {
        const { id, time, info } = entity;
        const job = `${info.YARN_APPLICATION_USER}\n${jobName(String(info.YARN_APPLICATION_NAME ?? ""))}`;
        this.runs.set(job, (this.runs.get(job) ?? new Map()).set(id, { id, time, status: finalStatusOf(entity) }));
      }
    }
    return 0;
  }

  needNames() {
    if (this.unnamed.size > 0) this.want("names", () => this.readNames());
  }

  async readNames() {
    while (this.unnamed.size > 0) {
      const [id] = this.unnamed.keys();
      if (this.unnamed.size > FEW_NAMES && this.applications.reached !== -Infinity) {
        for (const each of await this.applications.next()) this.name(each.id, each.info);
      } else {
        this.name(id, (this.lookups++ < MOST_LOOKUPS && (await oneEntity(APPLICATION, id))[0]?.info) || {});
      }
    }
    return 0;
  }

  /** @param {string} id @param {Record<string, unknown>} info */
  name(id, info) {
    const applicationName = String(info.YARN_APPLICATION_NAME ?? "");
    const names = {
      applicationName,
      job: jobName(applicationName) || id,
      queue: String(info.YARN_APPLICATION_QUEUE ?? ""),
    };
    this.names.set(id, names);
    for (const row of this.unnamed.get(id) ?? []) withKeys(Object.assign(row, names));
    if (this.unnamed.delete(id)) this.version++;
  }
}
