/** What the parts of the operator's page are made of. */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Party } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { fill, h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { busyWith } from "../../ui/refusals.js";

/** Keep this in the tab's history entry, beside the secret. @param {object} more */
export const keep = (more) => keepDraft({ ...keptDraft(), ...more });

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { class: "card stack" }, h("h2", {}, title), ...content);

/** @param {Child[]} facts */
export const note = (...facts) =>
  h(
    "p",
    { class: "note" },
    ...facts.filter(Boolean).flatMap((fact, at) => (at ? [" · ", fact] : [fact])),
  );

/** @param {string} label @param {() => Promise<unknown>} run @param {string} [kind] */
export const button = (label, run, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick: busyWith(run) }, label);

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} label @param {HTMLElement} box */
export const ticked = (label, box) => h("label", { class: "operator-tick" }, box, label);

/** @param {number} maxlength @param {boolean} [required] */
export const textInput = (maxlength, required = true) =>
  h("input", { type: "text", maxlength, required, pattern: ".*\\S.*", autocomplete: "off" });

/** A pasted tab or line break is not worth a refusal. @param {HTMLInputElement} input */
export const typed = (input) => input.value.replace(/\s+/g, " ").trim();

/** @param {() => Promise<unknown>} run @param {Child[]} content */
export function form(run, ...content) {
  const submit = busyWith(run);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event);
  };
  return h("form", { class: "stack", onsubmit }, ...content);
}

/** @param {Node[]} rows @param {string} whenEmpty */
export const list = (rows, whenEmpty) =>
  rows.length ? h("ul", { class: "operator-list" }, ...rows) : h("p", {}, whenEmpty);

/** @param {Child[]} about @param {Child[]} actions */
export const row = (about, ...actions) => h("li", {}, h("div", {}, ...about), ...actions);

/** @param {{name?: string | null}} party */
export const nameOf = ({ name }) => legible(name) || t("operator.nameless");

/** Names can be chosen to mislead, so the id is always beside one. @param {Party | null} party */
export const who = (party) =>
  party
    ? h("span", {}, h("bdi", {}, nameOf(party)), " ", h("code", {}, party.player))
    : h("span", {}, t("operator.erased"));

/** @param {number} at */
export const when = (at) =>
  new Date(at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });

/**
 * The first page of a list, with a button for each further one.
 * @template Item
 * @param {(before: number | null) => Promise<{items: Item[], next: number | null}>} fetchPage
 * @param {(item: Item) => Node} draw @param {HTMLElement} holder @param {string} whenEmpty
 */
export async function paged(fetchPage, draw, holder, whenEmpty) {
  const more = h("div", { class: "row" });
  /** @param {number | null} before */
  const load = async (before) => {
    const { items, next } = await fetchPage(before);
    holder.append(...items.map(draw));
    fill(more, next !== null && button(t("operator.more"), () => load(next)));
  };
  await load(null);
  return holder.hasChildNodes()
    ? h("div", { class: "stack" }, holder, more)
    : h("p", { class: "operator-empty" }, whenEmpty);
}
