import { card, causeLabel, countLink, el, quiet, table } from "./dom.js";
import { runsChart } from "./failure-charts.js";
import { mainCause, ranked, runsOf } from "./figures.js";
import { counted, gibHoursText, number, sizeText, timeText } from "./format.js";
import { addressOf, addressWith, currentPlace } from "./place.js";
import { fixesCards, whose } from "./problem-cards.js";
import { costOf } from "./rows.js";
import { sickNodes } from "./sick-nodes.js";

const JOBS_AT_ONCE = 50;

/** A filter by one run's name is narrower than its job's, so it stays. @param {Row} row */
export const jobFilters = (row) => ({ user: row.user, name: currentPlace().name ?? row.job });

/** @param {Row[]} failures of one job */
function runsCard(failures) {
  const runs = runsOf(failures);
  return card(
    "runs",
    whose(failures[0]),
    quiet(`${counted(runs.length, "run")} had failures, which cost ${gibHoursText(costOf(failures))} GiB-hours.`),
    runsChart(runs.toReversed()),
    table(["Run", "Last failure", "First cause", "Signature", "Size", "Failures"], runs, JOBS_AT_ONCE, (run) => ({
      to: addressOf({ app: run.application }),
      cells: [
        run.application,
        timeText(run.finishedAt),
        causeLabel(run.cause),
        run.signature || "none",
        run.allocatedBytes ? sizeText(run.allocatedBytes) : "not known",
        number(run.failures),
      ],
    })),
  );
}

/** Every job with a failure, or the advice and the runs of the only one. @param {Row[]} failures @param {Period} period @param {Source} source */
export function jobsView(failures, period, source) {
  const jobs = ranked(failures, (row) => row.jobKey);
  if (jobs.length === 1)
    return [...fixesCards(failures, sickNodes(source, period), period, source), runsCard(failures)];
  const header = ["Job", "User", "Failed runs", "Failures", "GiB-hours", "Mostly"];
  return card(
    "jobs",
    "How is each job doing?",
    quiet("A job is a user and a name, with dates and run numbers in the name ignored."),
    jobs.length === 0
      ? el("p", {}, "No job had a failure in this period, with these filters.")
      : table(header, jobs, JOBS_AT_ONCE, ([, rows]) => ({
          to: addressWith(jobFilters(rows[0])),
          cells: [
            rows[0].job,
            rows[0].user,
            number(new Set(rows.map((row) => row.application)).size),
            countLink(rows.length, jobFilters(rows[0])),
            gibHoursText(costOf(rows)),
            causeLabel(mainCause(rows)),
          ],
        })),
  );
}
