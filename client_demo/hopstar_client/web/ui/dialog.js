/** @import { Child } from "./dom.js" */
import { Emitter } from "../base/emitter.js";
import { t } from "../base/i18n.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** A dialog was opened or closed. */
export const dialogsChanged = new Emitter();

/**
 * A modal sheet, which is removed when it closes.
 * @param {string} title @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => {
        dialog.remove();
        dialogsChanged.emit();
      },
      // The content fills the dialog, so only a press on the backdrop has it as its target.
      onmousedown: (event) => event.target === dialog && close(),
    },
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "dialog-head" },
        h("h2", {}, title),
        h(
          "button",
          { class: "quiet", "aria-label": t("app.close"), onclick: close },
          icon("close"),
        ),
      ),
      ...content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialogsChanged.emit();
  return dialog;
}

/**
 * Ask before doing something that cannot be undone.
 * @param {{title: string, text: string, yes: string, no: string}} words
 * @param {Child[]} more Shown above the buttons.
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no }, ...more) {
  const dialog = openDialog(
    title,
    h("p", {}, text),
    ...more,
    h(
      "form",
      { class: "row", method: "dialog" },
      h("button", { class: "button" }, no),
      h("button", { class: "button danger", value: "yes" }, yes),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
