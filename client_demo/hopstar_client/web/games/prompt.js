/** @import { Prompt } from "./game.js" */
import { t } from "../base/i18n.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The bar under a board, which says what to do next and has the buttons for it.
 * @param {HTMLElement} heading
 * @param {() => void} refocus Takes the focus from a button that is about to go.
 */
export function promptBar(heading, refocus) {
  /** @type {Prompt | null} */
  let shown = null;
  /** @param {(() => void) | undefined} action */
  const press = (action) => {
    refocus();
    action?.();
  };
  const text = h("p", { "aria-live": "polite" });
  const cancel = h(
    "button",
    { class: "button square", "aria-label": t("app.cancel"), onclick: () => press(shown?.cancel) },
    icon("close"),
  );
  const confirm = h("button", {
    class: "button primary",
    onclick: () => press(shown?.confirm?.run),
  });
  const element = h("div", { class: "prompt card" }, h("div", {}, heading, text), cancel, confirm);
  return {
    element,
    /** @param {Prompt | null} prompt @param {string} [otherwise] */
    show(prompt, otherwise = "") {
      shown = prompt;
      setText(text, prompt?.text ?? otherwise);
      setText(confirm, prompt?.confirm?.label ?? "");
      text.classList.toggle("warning", Boolean(prompt?.warning));
      cancel.hidden = !prompt?.cancel;
      confirm.hidden = !prompt?.confirm;
    },
  };
}
