// Every text reaches the page through here, as a text node. Preact then updates the page in place.
import { causeColour, causeWords } from "./causes.js";
import { number } from "./format.js";
import { addressWith, WHOLE_LIST } from "./place.js";

/** Marks that reverse the direction of text could make one name pass for another. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

/** @param {Child} child @returns {Child} */
export const safely = (child) =>
  typeof child === "string"
    ? child.replace(DIRECTION_MARKS, "\ufffd")
    : Array.isArray(child)
      ? child.map(safely)
      : child;

/** @param {string} tag @param {Record<string, unknown>} properties @param {...Child} children */
export const el = (tag, properties = {}, ...children) => preact.h(tag, properties, ...children.map(safely));

/** @param {string} href @param {...Child} children */
export const link = (href, ...children) => el("a", { href }, ...children);

/** A count that leads to exactly its findings. @param {number} count @param {Place} filters those to add */
export const countLink = (count, filters, text = number(count)) =>
  count > 0 ? link(addressWith({ view: "findings", ...WHOLE_LIST, ...filters }), text) : text;

/** @param {string} cause */
export const causeLabel = (cause) =>
  el(
    "span",
    { title: cause },
    el("span", { class: "dot", style: { background: causeColour(cause) } }),
    causeWords(cause),
  );

/** @param {...Child} children */
export const quiet = (...children) => el("p", { class: "quiet" }, ...children);

/** @param {string} id @param {Child} title @param {...Child} children */
export const card = (id, title, ...children) =>
  el("section", { id, key: id, class: "card" }, el("h2", {}, title), ...children);

/** Shows the first few items, and more on request. @extends {preact.Component<{items: unknown[], step: number, show: (items: never[]) => Child}, {steps: number}>} */
class Folded extends preact.Component {
  state = { steps: 1 };
  render() {
    const { items, step, show } = this.props;
    const rest = items.length - step * this.state.steps;
    const onClick = () => this.setState({ steps: this.state.steps + 1 });
    // The button stays after the last step, so that the keyboard keeps its place.
    const button = el("button", { onClick, "aria-disabled": rest <= 0 }, rest > 0 ? "Show more" : "That is all");
    return [
      show(/** @type {never[]} */ (items.slice(0, step * this.state.steps))),
      items.length > step && el("p", { class: "more quiet" }, rest > 0 && `and ${number(rest)} more `, button),
    ];
  }
}

/** @template Item @param {Item[]} items @param {number} step @param {(items: Item[]) => Child} show */
export const folded = (items, step, show) => preact.h(Folded, { items, step, show });

/** A click anywhere on a row follows its first link. @param {string[]} header @param {{to: string, cells: Child[]}} row */
function tableRow(header, { to, cells: [first, ...rest] }) {
  /** @param {MouseEvent & {target: Element}} click */
  const onClick = (click) => click.target.closest("a") || String(getSelection()) || location.assign(to);
  const cells = rest.map((cell, index) => el("td", { "data-label": header[index + 1] }, cell));
  return el("tr", { key: to, onClick }, el("th", { scope: "row" }, link(to, first)), ...cells);
}

/** @template Item @param {string[]} header @param {Item[]} items @param {number} step @param {(item: Item) => {to: string, cells: Child[]}} rowFor */
export function table(header, items, step, rowFor) {
  const head = el("thead", {}, el("tr", {}, ...header.map((name) => el("th", { scope: "col" }, name))));
  return folded(items, step, (shown) =>
    el("table", {}, head, el("tbody", {}, ...shown.map((item) => tableRow(header, rowFor(item))))),
  );
}

/** @param {string} text @param {...Child} shown */
export function copyable(text, ...shown) {
  /** The newer clipboard interface is absent on plain http. @param {{target: HTMLElement}} click */
  const onClick = ({ target }) => {
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.body.append(field);
    field.select();
    target.textContent = document.execCommand("copy") ? "Copied" : "Can't copy. Select the text.";
    field.remove();
    target.focus();
  };
  return el(
    "div",
    { class: "settings", key: text },
    el("div", {}, ...shown),
    el("button", { onClick, "aria-live": "polite" }, "Copy"),
  );
}
