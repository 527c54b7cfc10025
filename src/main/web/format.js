export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const NUMBERS = new Intl.NumberFormat("en-US");

/** @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** @param {number} value @param {string} noun */
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} cost in MiB-seconds */
export function gibHoursText(cost) {
  const value = Math.round(cost / (1024 * 3.6)) / 1000;
  return cost > 0 && value < 0.01 ? "under 0.01" : number(Number(value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0)));
}

/** @param {number} bytes */
export const sizeText = (bytes) =>
  bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MiB` : `${Number((bytes / 2 ** 30).toFixed(1))} GiB`;

/** "2026-05-02T03:00", with seconds if it has any, as the address takes it. @param {number} millis */
export const momentText = (millis) => new Date(millis).toISOString().replace(/(:00)?\.000Z$|Z$/, "");

/** @param {number} millis */
export const timeText = (millis) => `${momentText(millis).slice(0, 16).replace("T", " ")} UTC`;

/** "2 h 5 min", or "3 min 30 s". @param {number} seconds */
export const lifeText = (seconds) =>
  [`${Math.floor(seconds / 3600)} h`, `${Math.floor(seconds / 60) % 60} min`, `${seconds % 60} s`]
    .filter((part) => !part.startsWith("0"))
    .join(" ") || "0 s";

/** @param {string} name such as APPLICATION_MASTER */
export const inWords = (name) => name.toLowerCase().replaceAll("_", " ");

/** @param {string} word */
export const forShell = (word) => (/^[\w.=:/+,@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
