// Any user can write to Timeline, so only entities in the NodeManagers' own domains count.
// The same rule as TrustedDomains.java.
import { Listing, ownerOf } from "./timeline.js";

const LISTS_DOMAIN = "coroner-domains";
const LISTS_READ = 10;

/** @type {Set<string>} */
const ownDomains = new Set();

async function readDomainLists() {
  const listing = new Listing("CORONER_DOMAIN_LIST", {}, 2 * LISTS_READ);
  for (let read = 0; read < LISTS_READ && listing.reached !== -Infinity; ) {
    for (const { domain, info } of await listing.next()) {
      if (domain !== LISTS_DOMAIN || !Array.isArray(info.domains)) continue;
      for (const name of info.domains) ownDomains.add(name);
      read++;
    }
  }
}

/** @param {unknown} user */
const usualDomain = (user) =>
  typeof user === "string" && /^[\p{L}\p{N}_.@$-]+$/u.test(user) ? `coroner-user-${user}` : "coroner-admins";

/** @param {import("./timeline.js").Entity[]} entities */
export async function writtenByNodes(entities) {
  const unknownDomains = () => new Set(entities.map(({ domain }) => domain).filter((name) => !ownDomains.has(name)));
  if (unknownDomains().size > 0) await readDomainLists();
  if (ownDomains.size === 0) return entities.filter(({ domain, info }) => domain === usualDomain(info.user));
  const unlisted = [...unknownDomains()].filter((name) => name.startsWith("coroner-"));
  const nodesUser = unlisted.length > 0 && (await ownerOf(LISTS_DOMAIN));
  for (const name of nodesUser ? unlisted : []) if ((await ownerOf(name)) === nodesUser) ownDomains.add(name);
  return entities.filter(({ domain }) => ownDomains.has(domain));
}
