// What all charts share: size, axes, and reading values by pointer, touch and keyboard.
import { el } from "./dom.js";

const CHART_HEIGHT = 220;

/** @param {string} name */
export const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @param {import("uplot").Axis} own @returns {import("uplot").Axis} */
export const axis = (own) => ({
  stroke: themeColour("quiet"),
  grid: { stroke: themeColour("line"), width: 1 },
  ticks: { stroke: themeColour("line"), width: 1 },
  ...own,
});

/**
 * @typedef {object} ChartSpec
 * @property {string} label
 * @property {Omit<import("uplot").Options, "width" | "height">} options
 * @property {import("uplot").AlignedData} data
 * @property {Child[]} legend
 * @property {(index: number) => Child[]} read says a point's values
 * @property {(index: number) => void} [choose] for a click, Enter, or a second tap
 */

/** @extends {preact.Component<ChartSpec, {index: number}>} */
class Chart extends preact.Component {
  state = { index: -1 };
  frame = preact.createRef();
  drawn = "";
  /** @type {import("uplot") | undefined} */
  plot;
  watcher = new ResizeObserver(
    ([{ contentRect }]) => contentRect.width && this.plot?.setSize({ width: contentRect.width, height: CHART_HEIGHT }),
  );

  componentDidMount() {
    this.componentDidUpdate();
    this.watcher.observe(this.frame.current);
  }

  /** Only the picture is made anew, and only if it differs. Its frame keeps the focus. */
  componentDidUpdate() {
    const { options, data } = this.props;
    const wanted = JSON.stringify([data, options]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.plot?.destroy();
    const cursor = { y: false, points: { show: false }, drag: { x: false, y: false } };
    const size = { width: this.plot?.width ?? 300, height: CHART_HEIGHT };
    const plot = new uPlot({ ...options, ...size, legend: { show: false }, cursor }, data, this.frame.current);
    plot.over.onpointermove = (move) =>
      move.pointerType === "mouse" && this.setState({ index: plot.posToIdx(move.offsetX) });
    plot.over.onpointerup = (up) => {
      const at = plot.posToIdx(up.offsetX);
      if (up.button === 0 && (up.pointerType === "mouse" || at === this.state.index)) this.props.choose?.(at);
      this.point(at);
    };
    this.plot = plot;
  }

  componentWillUnmount() {
    this.watcher.disconnect();
    this.plot?.destroy();
  }

  /** @param {number} index */
  point(index) {
    this.plot?.setCursor({ left: this.plot.valToPos(this.props.data[0][index], "x"), top: 1 });
    this.setState({ index });
  }

  render() {
    const { label, data, read, choose, legend } = this.props;
    const last = data[0].length - 1;
    const index = Math.min(this.state.index, last);
    /** @param {KeyboardEvent} key */
    const onKeyDown = (key) => {
      const to = { ArrowLeft: index < 0 ? last : index - 1, ArrowRight: index + 1, Home: 0, End: last }[key.key];
      if (to !== undefined) {
        key.preventDefault();
        this.point(Math.max(0, Math.min(last, to)));
      } else if (key.key === "Enter" && index >= 0) choose?.(index);
    };
    const name = `${label}. The arrow keys read its values.`;
    const values = index < 0 ? ["Point at the chart, tap it, or use the arrow keys to read its values."] : read(index);
    return el(
      "figure",
      {},
      el("div", { ref: this.frame, class: "chart", tabIndex: 0, role: "group", "aria-label": name, onKeyDown }),
      el("p", { class: "readout", "aria-live": "polite" }, ...values),
      el("ul", { class: "legend" }, ...legend),
    );
  }
}

/** @param {ChartSpec} spec */
export const chart = (spec) => preact.h(Chart, spec);
