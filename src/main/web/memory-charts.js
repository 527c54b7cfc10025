import { axis, chart, themeColour } from "./chart.js";
import { el } from "./dom.js";
import { lifeText, sizeText } from "./format.js";

/** @param {string} className @param {string} text */
const legendItem = (className, text) => el("li", {}, el("span", { className: `dot ${className}` }), text);

/** @param {number[][]} samples pairs of seconds and bytes @param {number | undefined} limit */
export function curveChart(samples, limit) {
  const gib = (/** @type {number} */ bytes) => bytes / 2 ** 30;
  return chart({
    label: "Resident memory against the allocation",
    data: [
      samples.map(([seconds]) => seconds),
      samples.map(([, bytes]) => gib(bytes)),
      samples.map(() => (limit ? gib(limit) : null)),
    ],
    options: {
      series: [
        {},
        { stroke: themeColour("accent"), fill: themeColour("tint"), width: 2, points: { show: false } },
        { stroke: themeColour("bad"), dash: [6, 4], width: 2, points: { show: false } },
      ],
      scales: { x: { time: false }, y: { range: (_, __, most) => [0, most * 1.1] } },
      axes: [
        axis({
          label: "since its start",
          labelSize: 18,
          size: 30,
          space: 100,
          incrs: [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400, 604800],
          values: (_, ticks) => ticks.map(lifeText),
        }),
        axis({
          size: 70,
          incrs: [1 / 256, 1 / 64, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 64, 256],
          values: (_, ticks) => ticks.map((tick) => sizeText(tick * 2 ** 30)),
        }),
      ],
    },
    read: (index) => [
      `After ${lifeText(samples[index][0])}: ${sizeText(samples[index][1])}${limit ? ` of ${sizeText(limit)}` : ""}`,
    ],
    legend: [
      legendItem("used", "Resident memory"),
      !!limit && legendItem("over", `Its allocation, ${sizeText(limit)}`),
    ],
  });
}

/** A bar for each holder, with what passed its allocation in red. @param {Holder[]} holders @param {string | undefined} victim */
export function holdersPicture(holders, victim) {
  const most = Math.max(1, ...holders.map((holder) => holder.bytes));
  /** @param {string} className @param {number} bytes */
  const piece = (className, bytes) => el("span", { className, style: { width: `${(100 * bytes) / most}%` } });
  const bars = holders.map(({ containerId, name, bytes, allocatedBytes }) => {
    const within = Math.min(bytes, allocatedBytes ?? bytes);
    return el(
      "li",
      {},
      el(
        "span",
        {},
        containerId ?? name ?? "a process",
        !!victim && containerId === victim && el("b", {}, " (this one)"),
      ),
      el("span", { className: "quiet" }, sizeText(bytes), !!allocatedBytes && ` of ${sizeText(allocatedBytes)}`),
      el("span", { className: "bar" }, piece(containerId ? "used" : "outside", within), piece("over", bytes - within)),
    );
  });
  const legend = el(
    "ul",
    { className: "legend" },
    legendItem("used", "Container"),
    legendItem("over", "Above its allocation"),
    legendItem("outside", "Outside YARN"),
  );
  return el("figure", {}, el("ul", { className: "holders" }, ...bars), legend);
}
