/** @import { Table } from "./table.js" */

import { dialogsChanged } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { busyWith } from "../ui/refusals.js";

// The answers replace a row of buttons, so ignore a tap that was meant for those.
const GUARD_MS = 600;

/**
 * @typedef {object} Question
 * @property {string} key The bar is drawn again only when this changes.
 * @property {string} text
 * @property {{label: string, run(): unknown}[]} answers The last is the primary button.
 */

/**
 * Something to answer. It takes the place of the row of buttons, so the board is neither covered
 * nor moved. Of several at once, the one whose component came first is shown.
 * @param {Table} table @param {() => Question | null} current
 */
export function ask(table, current) {
  const bar = table.slots.questions.appendChild(h("div", { class: "question" }));
  /** @type {string | undefined} */
  let shown;
  table.render(() => {
    const question = current();
    if (question?.key === shown) return;
    shown = question?.key;
    if (bar.contains(document.activeElement)) table.board.focus();
    if (!question) return fill(bar);
    const buttons = question.answers.map(({ label, run }) =>
      h("button", { class: "button", disabled: true, onclick: busyWith(async () => run()) }, label),
    );
    buttons.at(-1)?.classList.add("primary");
    setTimeout(() => {
      for (const button of buttons) button.disabled = false;
    }, GUARD_MS);
    fill(bar, h("p", {}, question.text), ...buttons);
    announce(question.text);
  });
}

/**
 * Returns a function that shows a message until it is acknowledged. Passing "" hides it.
 * @param {Table} table @param {string} label
 */
export function messageBar(table, label) {
  let told = "";
  /** @param {string} text */
  const tell = (text) => {
    told = text;
    table.redraw();
  };
  const answers = [{ label, run: () => tell("") }];
  ask(table, () => (told ? { key: told, text: told, answers } : null));
  return tell;
}

/**
 * A dialog hides the table, so while one is open, this element moves to its top.
 * @param {Table} table @param {HTMLElement} element
 */
export function showAboveDialogs({ signal }, element) {
  const place = document.createComment("");
  const holder = h("div", { class: "above-dialog" });
  element.before(place);
  const move = () => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (!dialog) return place.after(element);
    holder.append(element);
    dialog.prepend(holder);
  };
  dialogsChanged.on(move, signal);
  signal.addEventListener("abort", () => holder.remove());
}
