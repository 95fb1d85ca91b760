import { h } from "./dom.js";

/**
 * A row of radio buttons that look like tiles.
 * @template {string | number | boolean} Value
 * @param {object} group
 * @param {string} group.name
 * @param {string} group.label
 * @param {{value: Value, label: string, note?: string, picture?: Node,
 *   disabled?: boolean}[]} group.choices
 * @param {Value} group.value
 * @param {(value: Value) => void} group.onChange
 * @param {string} [group.note] Shown under the row.
 */
export function choiceGroup({ name, label, choices, value, onChange, note }) {
  const tiles = choices.map((choice) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        id: `${name}-${choice.value}`,
        name,
        checked: choice.value === value,
        disabled: choice.disabled,
        onchange: () => onChange(choice.value),
      }),
      choice.picture,
      h("span", {}, choice.label),
      choice.note && h("small", {}, choice.note),
    ),
  );
  return h(
    "fieldset",
    { class: "choice-group", "data-name": name },
    h("legend", {}, label),
    h("div", { class: "choices", "data-count": choices.length }, ...tiles),
    note && h("p", { class: "note" }, note),
  );
}
