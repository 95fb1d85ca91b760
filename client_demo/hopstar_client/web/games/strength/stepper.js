import { h } from "../../ui/dom.js";

/**
 * A value between two buttons that step it. A tap on the value lists them all.
 * @template {string | number} Value
 * @param {object} stepper
 * @param {string} stepper.id @param {string} stepper.label
 * @param {Value[]} stepper.values @param {(value: Value) => string} stepper.nameOf
 * @param {Value} stepper.value @param {(value: Value) => void} stepper.onChange
 * @param {string} stepper.less @param {string} stepper.more The buttons' words.
 */
export function stepper({ id, label, values, nameOf, value, onChange, less, more }) {
  /** @type {HTMLSelectElement} */
  const menu = h(
    "select",
    { id, "aria-label": label, onchange: () => step(0) },
    ...values.map((one) => h("option", { value: one }, nameOf(one))),
  );
  /** @param {number} by @param {string} sign @param {string} words */
  const button = (by, sign, words) =>
    h(
      "button",
      {
        id: `${id}-${by < 0 ? "less" : "more"}`,
        type: "button",
        class: "choice",
        onclick: () => step(by),
      },
      h("b", { "aria-hidden": "true" }, sign),
      h("small", {}, words),
    );
  const [down, up] = [button(-1, "−", less), button(1, "+", more)];
  /** @param {Value} shown */
  const show = (shown) => {
    menu.selectedIndex = Math.max(0, values.indexOf(shown));
    // A button that is really disabled would lose the focus.
    down.setAttribute("aria-disabled", String(menu.selectedIndex === 0));
    up.setAttribute("aria-disabled", String(menu.selectedIndex === values.length - 1));
  };
  /** @param {number} by */
  const step = (by) => {
    const next = values[menu.selectedIndex + by];
    if (next === undefined) return;
    show(next);
    onChange(next);
  };
  show(value);
  return { element: h("div", { class: "stepper" }, down, menu, up), show };
}
