/** @import { Opponent } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { GAME_IDS } from "../../games/registry.js";
import { opponentName } from "../../games/summary/words.js";
import { h } from "../../ui/dom.js";

/** @typedef {{game?: string, result?: string, opponent?: string}} Filters The fields of `games`. */

/** @param {Filters} filters @param {Opponent[]} opponents @param {(changes: Filters) => void} change */
export function filterFields(filters, opponents, change) {
  /** @param {keyof Filters} name @param {string[][]} options */
  const field = (name, options) =>
    menuField(
      `filter-${name}`,
      t(`history.filter.${name}`),
      [["", t("history.all")], ...options],
      filters[name] ?? "",
      (value) => change({ [name]: value || undefined }),
    );
  return [
    field("game", gameOptions()),
    field(
      "result",
      ["win", "draw", "loss"].map((result) => [result, t(`history.${result}`)]),
    ),
    field(
      "opponent",
      opponents.map((opponent) => [opponent.player, opponentName(opponent)]),
    ),
  ];
}

export const gameOptions = () => GAME_IDS.map((id) => [id, t(`${id}.name`)]);

/**
 * @param {string} id @param {string} label @param {string[][]} options Each a value and its words.
 * @param {string} chosen @param {(value: string) => void} onChange
 */
export function menuField(id, label, options, chosen, onChange) {
  const items = options.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  /** @type {HTMLSelectElement} */
  const menu = h("select", { id, onchange: () => onChange(menu.value) }, ...items);
  return h("div", { class: "field" }, h("label", { for: id }, label), menu);
}
