import { t } from "../base/i18n.js";
import { h } from "./dom.js";

/**
 * Questions that open to show their answers, which are the strings `PREFIX.NAME.answer`.
 * @param {string} prefix @param {string[]} names
 */
export function questions(prefix, names) {
  const items = names.map((name) =>
    h(
      "details",
      {},
      h("summary", {}, t(`${prefix}.${name}`)),
      h("p", {}, t(`${prefix}.${name}.answer`)),
    ),
  );
  return h("div", { class: "questions card" }, ...items);
}
