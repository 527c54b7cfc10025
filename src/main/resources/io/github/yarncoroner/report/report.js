// Findings hold containers' and users' text, so it only ever goes into text nodes.
"use strict";
const PAGE = 50;
const byId = (id) => document.getElementById(id);
const findings = JSON.parse(byId("data").textContent);
const haystacks = findings.map((finding) => words(finding).toLowerCase());
let matches = [];

function words(value) {
  return typeof value === "object" ? Object.values(value).map(words).join(" ") : typeof value === "string" ? value : "";
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children.filter(Boolean));
  return node;
}

function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

function curve({ samples, allocatedBytes = 0 }) {
  const top = 1.05 * Math.max(1, allocatedBytes, ...samples.map(([, bytes]) => bytes));
  const end = Math.max(1, samples[samples.length - 1][0]);
  const y = (bytes) => 80 - (80 * bytes) / top;
  const chart = shape("svg", { viewBox: "0 0 320 80", role: "img", "aria-label": "Memory over time" });
  chart.append(
    shape("line", { x1: 0, x2: 320, y1: y(allocatedBytes), y2: y(allocatedBytes) }),
    shape("polyline", { points: samples.map(([time, bytes]) => `${(320 * time) / end},${y(bytes)}`).join(" ") }),
  );
  return [element("h3", `Memory over ${end} s, against its ${Math.round(allocatedBytes / 2 ** 20)} MiB`), chart];
}

function part(title, items, render) {
  return items?.length ? [element("h3", title), ...items.map(render)] : [];
}

function advice({ audience, setting, suggested, current, text }) {
  const change = setting && element("code", suggested ? `${setting}=${suggested}` : setting);
  return element("p", audience === "ADMIN" ? "Admin: " : "Job owner: ", change, current && ` (now ${current})`, ` ${text}`);
}

function postMortem(finding) {
  const { containerId, applicationName, user, queue, node, confidence, exitStatus, memory } = finding;
  const about = [containerId, applicationName, user, queue, node, confidence.toLowerCase(), exitStatus != null && `exit status ${exitStatus}`];
  return element(
    "div",
    element("p", about.filter(Boolean).join(" · ")),
    ...part("Evidence", finding.evidence, ({ source, text }) => element("pre", `${source}: ${text}`)),
    ...(memory?.samples?.length > 2 ? curve(memory) : []),
    ...part("Not checked", finding.unchecked, (text) => element("p", text)),
    ...part("What to do", finding.advice, advice),
  );
}

function showMore() {
  const shown = byId("list").childElementCount;
  for (const finding of matches.slice(shown, shown + PAGE)) {
    const time = (finding.finishedAt ?? "").slice(0, 19).replace("T", " ");
    byId("list").append(element("details", element("summary", time, element("b", finding.cause), finding.summary), postMortem(finding)));
  }
  byId("more").hidden = shown + PAGE >= matches.length;
}

function search() {
  const terms = byId("search").value.toLowerCase().split(/\s+/);
  matches = findings.filter((_, index) => terms.every((term) => haystacks[index].includes(term)));
  byId("count").textContent = `${matches.length} of ${findings.length} match.`;
  byId("list").replaceChildren();
  showMore();
}

byId("search").addEventListener("input", search);
byId("more").addEventListener("click", showMore);
for (const button of document.querySelectorAll("[data-search]")) {
  button.addEventListener("click", () => {
    byId("search").value = button.dataset.search;
    search();
    byId("findings").scrollIntoView();
  });
}
search();
