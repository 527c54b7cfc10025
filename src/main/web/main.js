import { learnCauses } from "./causes.js";
import { dropOldCharts } from "./chart.js";
import { el, link, quiet } from "./dom.js";
import { DAY, figuresOf } from "./figures.js";
import { FilterBar } from "./filter-bar.js";
import { findingView } from "./finding-view.js";
import { findingsView } from "./findings-view.js";
import { returnTo, spotIn } from "./focus.js";
import { jobsView } from "./jobs-view.js";
import { LiveSource } from "./live-source.js";
import { overview } from "./overview.js";
import { addressWith, currentPlace, filtered, periodOf } from "./place.js";
import { isFailure, markFailedTasks } from "./rows.js";
import { contentOf, SavedSource } from "./saved-source.js";

/** While findings come in, the page is drawn no more often than this. */
const REDRAW_MILLIS = 700;

const pagePart = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const main = pagePart("main");
const savedCauses = contentOf(document.querySelector("script.causes"));
learnCauses(savedCauses ?? (await (await fetch("causes.json")).json()));

let drawnAt = -Infinity;
let redraw = 0;
let drawnFor = "";
/** @type {Source} */
const pageSource = savedCauses
  ? new SavedSource()
  : new LiveSource(() => {
      clearTimeout(redraw);
      redraw = setTimeout(() => draw(), pageSource.loading ? drawnAt + REDRAW_MILLIS - performance.now() : 0);
    });
const filterBar = new FilterBar(pagePart("#filters"));
const tabs = Object.entries({ "": "Overview", jobs: "Jobs", findings: "Findings" }).map(([view, title]) => ({
  view,
  tab: link({}, title),
}));
pagePart("#views").append(...tabs.map(({ tab }) => tab));

/** @param {Place} place @param {Period} period */
function contentFor(place, period) {
  if (place.id) return findingView(place.id, pageSource);
  if (!(period.since < period.until))
    return [
      el(
        "p",
        { className: "card" },
        "That is no period. Give a start such as 24h or 2026-05-02T03:00, before its end.",
      ),
    ];
  if (pageSource.rows.length === 0) {
    const known = !pageSource.loading && pageSource.notices(Infinity).length === 0;
    return [
      pageSource.loading && quiet("Loading…"),
      known &&
        el(
          "p",
          { className: "card" },
          "There is no finding here that you may read. No container has died, or Coroner is not yet on the nodes.",
        ),
    ];
  }
  // As report does, it goes by this period and the one before.
  const until = place.until ? period.until : Infinity;
  markFailedTasks(pageSource.rows, (row) => row.time >= 2 * period.since - period.until && row.time < until);
  const rows = filtered(pageSource.rows, place, period);
  if (place.view === "findings")
    return findingsView(
      rows.filter((row) => row.time >= period.since),
      place,
    );
  if (place.view === "jobs")
    return jobsView(
      rows.filter((row) => row.time >= period.since && isFailure(row)),
      place,
    );
  return overview(figuresOf(rows, period), pageSource);
}

function draw(spot = spotIn(main), byIndex = false) {
  const place = currentPlace();
  const period = periodOf(place, pageSource);
  const comparedSince = period.since - Math.max(DAY, period.until - period.since);
  if (period.since < period.until) pageSource.need(comparedSince);
  pagePart("#status").textContent = pageSource.status();
  const notices = pageSource.notices(place.view ? period.since : 2 * period.since - period.until);
  if (pagePart("#notices").textContent !== notices.join(""))
    pagePart("#notices").replaceChildren(...notices.map((text) => el("p", {}, text)));
  for (const { view, tab } of tabs) {
    Object.assign(tab, {
      href: addressWith({ view, q: "" }),
      ariaCurrent: view === (place.view ?? "") && !place.id ? "page" : null,
    });
  }
  filterBar.show(place, period, pageSource);
  pagePart("#filters").hidden = !!place.id;
  main.ariaBusy = String(pageSource.loading);
  // What has not changed is left alone, so that a selection or a chart's reading stays.
  const wanted = place.id
    ? `${location.hash} ${notices}`
    : `${location.hash} ${pageSource.version} ${pageSource.rows.length > 0 || pageSource.status()}`;
  if (wanted !== drawnFor) {
    drawnFor = wanted;
    drawnAt = pageSource.rows.length > 0 ? performance.now() : drawnAt;
    main.replaceChildren(el("div", {}, ...contentFor(place, period)));
    dropOldCharts();
    returnTo(main, spot, byIndex);
  }
}

/** @type {Map<string, import("./focus.js").Spot>} Where the viewer was at each address, for Back. */
const spots = new Map();
history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL, newURL }) => {
  const [before, after] = [oldURL, newURL].map((url) => new URLSearchParams(new URL(url).hash.slice(1)));
  const here = spotIn(main);
  spots.set(String(before), here);
  const sameView = ["view", "id"].every((part) => before.get(part) === after.get(part));
  const back = history.state === "seen" ? spots.get(String(after)) : undefined;
  history.replaceState("seen", "");
  draw(
    back ?? (sameView ? here : { name: here.name && "none", index: -1, scroll: 0 }),
    !back && sameView && after.has("shown"),
  );
});
history.replaceState("seen", "");
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  drawnFor = "";
  draw();
});
draw();
