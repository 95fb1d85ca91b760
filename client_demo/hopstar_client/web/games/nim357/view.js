/** @import { ViewConfig, View } from "../game.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { MoveInput } from "./input.js";
import { countsOf, Piles } from "./piles.js";

/** @param {ViewConfig} config @returns {View & {piles: Piles}} */
export function createView(config) {
  const piles = new Piles(config);
  const input = config.handlers && new MoveInput(piles, config.handlers);
  const element = h("div", { class: "nim-view" }, piles.element);
  piles.element.setAttribute("role", input ? "application" : "img");
  if (input) {
    element.append(h("p", { id: "nim-keys", hidden: true }, t("nim357.keys")));
    piles.element.setAttribute("tabindex", "0");
    piles.element.setAttribute("aria-describedby", "nim-keys");
  }
  return {
    element,
    piles,
    show({ position, path = [], seat = 0 }) {
      const counts = countsOf(position);
      piles.show(counts, path, seat);
      piles.element.setAttribute("aria-label", t("nim357.board", { counts: counts.join(", ") }));
    },
    animate({ path }, speed) {
      piles.mark("suggested", []);
      return piles.take(path, speed);
    },
    offer: (legal) => input?.offer(legal),
    suggest: (move) => piles.mark("suggested", move?.path ?? []),
  };
}
