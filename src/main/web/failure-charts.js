import { causeColour, causeWords } from "./causes.js";
import { axis, chart } from "./chart.js";
import { card, causeLabel, el, link } from "./dom.js";
import { overTimeOf } from "./figures.js";
import { counted, HOUR, momentText, number, sizeText, timeText } from "./format.js";
import { addressOf, addressWith, goTo } from "./place.js";

const COUNT_STEPS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
const DAYS = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", day: "numeric", month: "short" });

/** @typedef {{time: number, heights: Record<string, number>, values: string, choose: () => void}} Bar */

/** Bars side by side, each stacked by cause. @param {string} unit @param {Bar[]} bars @param {string[]} causes @param {boolean} withTimes */
function barChart(unit, bars, causes, withTimes) {
  // Each series holds those below it, and the tallest is drawn first.
  const stacks = causes.map((_, top) =>
    bars.map(({ heights }) => causes.slice(0, top + 1).reduce((sum, cause) => sum + (heights[cause] ?? 0), 0)),
  );
  const paths = uPlot.paths.bars?.({ size: [0.8, 70] });
  const series = causes.map((cause) => ({ fill: causeColour(cause), width: 0, points: { show: false }, paths }));
  const marks = bars.map(({ time }) => DAYS.format(time) + (withTimes ? `\n${momentText(time).slice(11, 16)}` : ""));
  // The marks are among the options, so that the chart is drawn again when they change.
  const below = { space: 56, size: withTimes ? 46 : 32, incrs: COUNT_STEPS, grid: { show: false }, marks };
  return chart({
    label: `Bars of ${unit}`,
    data: [[...bars.keys()], ...stacks.toReversed()],
    options: {
      series: [{}, ...series.toReversed()],
      scales: {
        x: { time: false, range: [-0.6, bars.length - 0.4] },
        y: { range: (_, __, most) => [0, Math.max(1, most * 1.08)] },
      },
      axes: [
        axis({ ...below, values: (_, ticks) => ticks.map((tick) => marks[tick] ?? "") }),
        axis({ label: unit, labelSize: 18, incrs: COUNT_STEPS }),
      ],
    },
    read: (index) => [el("b", {}, timeText(bars[index].time)), bars[index].values],
    choose: (index) => bars[index].choose(),
    legend: causes.map((cause) => el("li", { key: cause }, link(addressWith({ cause }), causeLabel(cause)))),
  });
}

/** @param {Row[]} failures @param {[string, Row[]][]} byCause @param {Period} whole */
export function overTimeCard(failures, byCause, whole) {
  const { overTime, periodHours } = overTimeOf(failures, whole);
  const causes = byCause.map(([cause]) => cause);
  const bars = overTime.map(({ start, counts }) => {
    const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const parts = causes
      .filter((cause) => counts[cause])
      .map((cause) => `${causeWords(cause)}: ${number(counts[cause])}`);
    // The first and the last bar may reach beyond the period.
    const [since, until] = [Math.max(whole.since, start), Math.min(whole.end, start + periodHours * HOUR)].map(
      momentText,
    );
    const values = `, ${counted(total, "failure")}. ${parts.join(" · ")}`;
    return { time: start, heights: counts, values, choose: () => goTo({ since, until }) };
  });
  const unit = periodHours === 1 ? "hour" : periodHours === 24 ? "day" : `${periodHours / 24} days`;
  return card("over-time", `Failures in each ${unit} (UTC)`, barChart("failures", bars, causes, periodHours === 1));
}

/** A bar for each failed run, as tall as its container was large. @param {import("./figures.js").Run[]} runs oldest first */
export function runsChart(runs) {
  const bars = runs.map((run) => ({
    time: run.finishedAt,
    heights: { [run.cause]: run.allocatedBytes / 2 ** 30 },
    values: `. ${run.signature || run.cause}, ${counted(run.failures, "failure")}, ${run.allocatedBytes ? sizeText(run.allocatedBytes) : "size not known"}`,
    choose: () => location.assign(addressOf({ app: run.application })),
  }));
  return barChart("container size, GiB", bars, [...new Set(runs.map((run) => run.cause))], true);
}
