/** What the screens of clubs are made of. */
/** @import { Child } from "../../ui/dom.js" */
/** @import { IconName } from "../../ui/icons.js" */

import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { cleanName, printable } from "../../net/identity.js";
import { NAME_LENGTH, TITLE_LENGTH } from "../../net/limits.js";
import { confirmed } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith, explain } from "../../ui/refusals.js";

/** @param {string} title @param {Child[]} content */
export const page = (title, ...content) =>
  h("div", { class: "clubs stack" }, h("h1", {}, title), ...content);

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { class: "card stack" }, title && h("h2", {}, title), ...content);

/** @param {string} text */
export const note = (text) => h("p", { class: "note" }, text);

/**
 * @param {IconName | null} picture @param {string} label @param {() => unknown} run
 * @param {string} [kind]
 */
export function action(picture, label, run, kind = "") {
  const onclick = busyWith(async () => run());
  const attributes = { class: `button ${kind}`, type: "button", onclick };
  return h("button", attributes, picture && icon(picture), label);
}

/** @param {string} href @param {IconName | null} picture @param {string} label @param {string} [kind] */
export const linkTo = (href, picture, label, kind = "") =>
  h("a", { class: `button ${kind}`, href }, picture && icon(picture), label);

/** A line of a list: some words, and what can be done. @param {Child} title @param {string} detail @param {Child[]} buttons */
export const line = (title, detail, ...buttons) =>
  h(
    "li",
    {},
    h("span", {}, h("bdi", {}, title), " ", detail && h("small", {}, detail)),
    ...buttons,
  );

/** @param {Child[]} lines */
export const list = (lines) => h("ul", { class: "club-list" }, ...lines);

/**
 * @param {string} id @param {string} value @param {number} length
 * @param {(typed: string) => string} clean @param {string} [placeholder]
 */
function textInput(id, value, length, clean, placeholder) {
  const attributes = { id, value, placeholder, type: "text", maxlength: length, required: true };
  const input = h("input", { ...attributes, autocomplete: "off" });
  input.addEventListener("change", () => {
    input.value = clean(input.value);
  });
  return input;
}

/** @param {string} id @param {string} value */
export const nameInput = (id, value) => textInput(id, value, NAME_LENGTH, cleanName);

/** @param {string} value */
export const titleInput = (value) =>
  textInput(
    "club-title",
    value,
    TITLE_LENGTH,
    (typed) => printable(typed, TITLE_LENGTH),
    t("club.title.example"),
  );

/**
 * Labelled fields and a button. A refusal, or any text that `submit` gives, is shown beside them.
 * @param {[string, HTMLElement][]} fields @param {string} label
 * @param {() => Promise<string | undefined | void>} submit
 */
export function form(fields, label, submit) {
  const warning = h("p", { class: "warning", role: "alert" });
  const send = busyWith(async () => {
    try {
      setText(warning, (await submit()) ?? "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(warning, explain(error.failure));
    }
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(event);
  };
  return h(
    "form",
    { class: "club-form stack", onsubmit, oninput: () => setText(warning, "") },
    ...fields.map(([name, input]) => h("label", { class: "field" }, h("span", {}, name), input)),
    warning,
    h("button", { class: "button primary pinned" }, label),
  );
}

/**
 * Ask first, in the words of `KEY.sure`, `KEY.how` and `KEY`.
 * @param {string} key @param {Record<string, string | number>} [values]
 */
export function agrees(key, values) {
  const words = { title: t(`${key}.sure`, values), text: t(`${key}.how`, values) };
  return confirmed({ ...words, yes: t(key), no: t("app.cancel") });
}
