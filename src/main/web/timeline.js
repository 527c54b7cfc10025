// Timeline v1's REST interface, on the page's own server. Hadoop 3.5 renamed the JSON's fields.

const PATIENCE_MILLIS = 60_000;

/** Without Kerberos, Hadoop takes the viewer's name from the address. */
export const viewer = new URLSearchParams(location.search).get("user.name");

/** @typedef {{id: string, time: number, domain: string, info: Partial<Finding> & Record<string, unknown>, events?: Record<string, Record<string, string>>[]}} Entity */

/** @param {Record<string, never>} json @returns {Entity} */
const entityOf = (json) => ({
  id: json.entity ?? json.entityId,
  time: json.starttime ?? json.startTime,
  domain: json.domain ?? json.domainId ?? "",
  info: json.otherinfo ?? json.otherInfo ?? {},
  events: json.events,
});

/** Of an application that was read with its events. @param {Entity} application */
export const finalStatusOf = ({ events = [] }) =>
  events.map((event) => (event.eventinfo ?? event.eventInfo)?.YARN_APPLICATION_FINAL_STATUS).find(Boolean);

/**
 * Its errors are sentences for the viewer.
 * @param {string} path @param {Record<string, string>} parameters
 * @param {number[]} absent the statuses which mean that there is nothing for this viewer
 */
async function askTimeline(path, parameters, absent = [404]) {
  const url = new URL(`../ws/v1/timeline/${path}`, location.href);

  url.search = String(
    new URLSearchParams({ fields: "OTHERINFO", ...parameters, ...(viewer && { "user.name": viewer }) }),
  );
  const cutOff = () => {
    throw new Error("Timeline does not answer, so these figures may be incomplete or old. The page keeps trying.");
  };
  const answer = await fetch(url, {
    headers: { Accept: "application/json" },
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  }).catch(cutOff);
  if (absent.includes(answer.status)) return undefined;
  if (answer.status === 401 || answer.status === 403) {
    throw new Error(
      `Timeline refused you (${answer.status}). With Kerberos, run kinit and reload. Without it, add ?user.name=NAME to the address.`,
    );
  }
  if (!answer.ok)
    throw new Error(
      `Timeline failed with status ${answer.status}, so these figures may be incomplete. The page keeps trying.`,
    );
  return answer.json().catch(cutOff);
}

/** A list of one, or of none. Timeline answers 403 for one that is another user's. @param {string} type @param {string} id */
export async function oneEntity(type, id) {
  const json = /^[\w-]+$/.test(id) ? await askTimeline(`${type}/${id}`, {}, [403, 404]) : undefined;
  return json ? [entityOf(json)] : [];
}

/** Only its owner and the admins are told. @param {string} domain @returns {Promise<string | undefined>} */
export async function ownerOf(domain) {
  const json = await askTimeline(`domain/${encodeURIComponent(domain)}`, {}, [400, 403, 404]);
  // After some starts, a Hadoop 3.5 server wraps this answer.
  return (json?.domain ?? json)?.owner;
}

/** Reads the entities of one type a page at a time, newest first. */
export class Listing {
  lastId = "";
  /** The time of the oldest so far, and -Infinity once there is no more. */
  reached = Infinity;
  /** The first page is small, so that something shows soon. @param {string} type @param {Record<string, string>} filter */
  constructor(type, filter = {}, firstPage = 250) {
    this.type = type;
    this.filter = filter;
    this.limit = firstPage;
  }

  /** It moves on only once the page has been sifted, so that a failure loses nothing. */
  async next(sift = async (/** @type {Entity[]} */ entities) => entities) {
    const json = await askTimeline(this.type, {
      ...this.filter,
      limit: String(this.limit),
      ...(this.lastId && { fromId: this.lastId }),
    });
    if (!json) throw new Error("This server is no Timeline v1. For v2, make the page with coroner report --html.");
    /** @type {Entity[]} */
    const entities = (json.entities ?? []).map(entityOf);
    const sifted = await sift(entities);
    const last = entities.length < this.limit ? undefined : entities.at(-1);
    this.lastId = last?.id ?? this.lastId;
    this.reached = last?.time ?? -Infinity;
    this.limit = 2000;
    return sifted;
  }
}
