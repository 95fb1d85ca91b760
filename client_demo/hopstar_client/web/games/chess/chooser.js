import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * A question laid over the board, with a picture for each answer. It takes the focus.
 * @param {HTMLElement} parent @param {string} title
 * @param {{label: string, pictures: Node[], run(): void}[]} answers @param {() => void} cancel
 */
export function openChooser(parent, title, answers, cancel) {
  const buttons = answers.map(({ label, pictures, run }) =>
    h("button", { class: "button", onclick: run }, h("span", {}, ...pictures), label),
  );
  const close = h(
    "button",
    { class: "quiet", "aria-label": t("app.cancel"), onclick: cancel },
    icon("close"),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (direction) buttons.at((index + direction) % buttons.length)?.focus();
    if (event.key === "Escape") cancel();
  };
  /** @type {HTMLElement} */
  const backdrop = h(
    "div",
    {
      class: "chess-chooser",
      onkeydown,
      onpointerdown: (event) => event.target === backdrop && cancel(),
    },
    h(
      "div",
      { class: "card", role: "dialog", "aria-label": title },
      h("div", { class: "dialog-head" }, h("strong", {}, title), close),
      h("div", { class: "chess-answers" }, ...buttons),
    ),
  );
  parent.append(backdrop);
  buttons[0].focus({ preventScroll: true });
  return backdrop;
}
