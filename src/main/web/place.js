// The address holds the view and every filter, so that it can be sent and Back works.
import { DAY, HOUR } from "./format.js";

/** The parts that only the list of findings has. */
export const WHOLE_LIST = { q: "", problem: "", only: "", all: "" };

/** @returns {Place} */
export const currentPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** An empty value takes a part out. @param {Place} place */
export const addressOf = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

/** The address of this place with some parts changed. @param {Place} changes */
export const addressWith = (changes) => addressOf({ ...currentPlace(), id: "", app: "", ...changes });

/** All that is typed in one field is one step for Back. @param {Place} changes @param {string} [field] */
export function goTo(changes, field) {
  if (field && history.state?.field === field) location.replace(addressWith(changes));
  else location.hash = addressWith(changes);
  history.replaceState({ field }, "");
}

/** "24h", "7d", or a time, which is in UTC unless it has a zone. NaN for anything else. @param {string} text @param {number} now */
function momentOf(text, now) {
  const ago = /^(\d{1,5})([mhd])$/.exec(text);
  if (ago) return now - Number(ago[1]) * (ago[2] === "d" ? DAY : ago[2] === "h" ? HOUR : HOUR / 60);
  return /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text) : Number.NaN;
}

/** Counterpart: Period.java. @param {Place} place @param {Source} source @returns {Period} */
export function periodOf(place, { now, defaultSince, defaultUntil }) {
  const whole = (place.since ?? defaultSince) === "all";
  const since = whole ? -Infinity : momentOf(place.since ?? defaultSince, now);
  const until = place.until ? momentOf(place.until, now) : (!place.since && defaultUntil) || now;
  const seenUntil = Math.min(until, now);
  const [comparedSince, comparedUntil] = whole ? [seenUntil - DAY, seenUntil] : [since, until];
  const end = place.until ? until : Infinity;
  return { since, until, end, seenUntil, comparedSince, comparedUntil, beforeSince: 2 * comparedSince - comparedUntil };
}
