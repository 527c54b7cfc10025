// What the page says while it has nothing to show.
import { el, quiet } from "./dom.js";

/** Without Kerberos, Hadoop takes the viewer's name from the address. */
function nameForm() {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    location.search = String(new URLSearchParams({ "user.name": event.target.viewer.value.trim() }));
  };
  return el(
    "form",
    { onSubmit },
    el(
      "p",
      {},
      "With ACLs on and no Kerberos, Timeline shows nothing until you say who you are, with ?user.name=NAME.",
    ),
    el("input", { name: "viewer", required: true, placeholder: "Your user name", "aria-label": "Your user name" }),
    el("button", {}, "Continue"),
  );
}

/** @param {string} what such as "of application_1_0001" @param {Source} source */
export function absence(what, source) {
  if (source.failure()) return quiet(source.failure());
  if (source.loading()) return quiet("Loading…");
  return el(
    "div",
    { class: "card" },
    el("p", {}, `There is no finding ${what} that you may read. ${source.whyAbsent}`),
    "anonymous" in source && source.anonymous && nameForm(),
  );
}

/** @param {Source} source @param {string} id @param {(finding: Finding) => Child} show */
export function onceLoaded(source, id, show) {
  const finding = source.finding(id);
  return finding ? show(finding) : absence(id, source);
}
