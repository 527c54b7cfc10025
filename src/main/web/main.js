// The page is a function of the address and the source. Whenever either changes, it is drawn again in place.
import { absence, onceLoaded } from "./absence.js";
import { applicationView } from "./application-view.js";
import { causeWords, learnCauses } from "./causes.js";
import { el, safely } from "./dom.js";
import { filterBar } from "./filter-bar.js";
import { applicationIn, filtered } from "./filters.js";
import { postMortem } from "./finding-view.js";
import { findingsView } from "./findings-view.js";
import { DAY } from "./format.js";
import { jobsView } from "./jobs-view.js";
import { LiveSource } from "./live-source.js";
import { overview } from "./overview.js";
import { addressOf, addressWith, currentPlace, periodOf, WHOLE_LIST } from "./place.js";
import { isFailure } from "./rows.js";
import { contentOf, SavedSource } from "./saved-source.js";
import { showScreen } from "./screens.js";

/** While findings come in, the page is drawn no more often than this. */
const REDRAW_MILLIS = 700;
const VIEWS = Object.entries({ "": "Overview", jobs: "Jobs", findings: "Findings" });

const [pageTop, main] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#top, main"));
const savedCauses = contentOf(document.querySelector("script.causes"));
learnCauses(savedCauses ?? (await (await fetch("causes.json")).json()));

let drawnAt = -Infinity;
let redraw = 0;
const pageSource = new (savedCauses ? SavedSource : LiveSource)(() => {
  clearTimeout(redraw);
  redraw = setTimeout(draw, pageSource.loading() ? drawnAt + REDRAW_MILLIS - performance.now() : 0);
});

/** The views that filters apply to. @param {Place} place @param {Period} period */
function filteredView(place, period) {
  if (!(period.since < period.until))
    return el(
      "p",
      { class: "card" },
      "That is no period. Give a start such as 24h or 2026-05-02T03:00, before its end.",
    );
  // Whether a finding repeats another depends on the day before it.
  if (pageSource instanceof LiveSource)
    pageSource.need(Math.min(period.since, place.view === "findings" ? Infinity : period.beforeSince) - DAY);
  if (pageSource.rows.length === 0) return absence("here", pageSource);
  const known = filtered(pageSource.rows, place, period);
  const inPeriod = () => known.filter((row) => row.time >= period.since);
  if (place.view === "findings") return findingsView(inPeriod(), place);
  if (place.view === "jobs") return jobsView(inPeriod().filter(isFailure), period, pageSource);
  return overview(known, period, pageSource);
}

/** @param {string | undefined} current the view, if it is one of the three @param {number} since the start of what is shown */
function pageHeader(current, since) {
  const { text, reload } = pageSource.status(since);
  const tabs = VIEWS.map(([view, title]) =>
    el("a", { href: addressWith({ view, ...WHOLE_LIST }), "aria-current": view === current ? "page" : null }, title),
  );
  return el(
    "header",
    {},
    el("h1", {}, "Coroner"),
    el("nav", { "aria-label": "Views" }, ...tabs),
    el("p", { id: "status", role: "status" }, text),
    reload &&
      el("button", { id: "reload", onClick: reload, title: "A node may send earlier deaths late" }, "Reload all"),
  );
}

function draw() {
  const back = history.state?.seen;
  if (!back) history.replaceState({ ...history.state, seen: true }, "");
  const place = currentPlace();
  const period = periodOf(place, pageSource);
  // A link that was copied from a sentence may end with its comma.
  const id = place.id?.replace(/\W+$/, "");
  const application = id ? "" : applicationIn(place.app ?? (place.view === "findings" ? place.q : ""));
  const view = id || application ? undefined : (place.view ?? "");
  const since = view === undefined ? Infinity : period.since;
  pageSource.wanted.clear();
  const content = id
    ? onceLoaded(pageSource, id, postMortem)
    : application
      ? applicationView(application, place.q ?? "", pageSource)
      : filteredView(place, period);
  const returnToSpot = showScreen(main, addressOf({ ...place, q: application }), content, back);
  const [notice, failure] = [pageSource.notice(since), pageSource.failure()];
  const notices = el(
    "div",
    { id: "notices", role: "alert" },
    notice && el("p", {}, notice),
    failure && el("p", { class: "failure" }, failure),
  );
  preact.render(
    [pageHeader(view, since), !id && filterBar(place, period, pageSource, !!application), notices],
    pageTop,
  );
  returnToSpot();
  main.ariaBusy = String(pageSource.loading());
  const filters =
    view === undefined ? [] : [place.name, place.node, place.user, place.queue, causeWords(place.cause ?? "")];
  const subject = id || application || VIEWS.find(([name]) => name === view)?.[1];
  document.title = String(safely([...filters, subject, "Coroner"].filter(Boolean).join(" · ")));
  if (pageSource.rows.length > 0) drawnAt = performance.now();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
draw();
