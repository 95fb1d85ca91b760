/** @import { Setting, View } from "../game.js" */
import { t } from "../../base/areas.js";
import { h } from "../../ui/dom.js";
import { Entry } from "./entry.js";
import { countsOf, Piles } from "./piles.js";

/** @param {Setting} setting @returns {View} */
export function createView(setting) {
  const piles = new Piles(setting);
  const entry = setting.host && new Entry(piles, setting.host);
  const element = h("div", { class: "nim-view" }, piles.element);
  piles.element.setAttribute("role", entry ? "application" : "img");
  if (entry) {
    element.append(h("p", { id: "nim-keys", hidden: true }, t("nim357.keys")));
    piles.element.setAttribute("tabindex", "0");
    piles.element.setAttribute("aria-describedby", "nim-keys");
  }
  return {
    element,
    show({ position, path = [], seat = 0 }) {
      const counts = countsOf(position);
      piles.show(counts, path, seat);
      piles.element.setAttribute("aria-label", t("nim357.board", { counts: counts.join(", ") }));
    },
    animate({ path }, speed) {
      piles.mark("suggested", []);
      return piles.take(path, speed);
    },
    offer: (legal) => entry?.offer(legal),
    suggest: (move) => piles.mark("suggested", move?.path ?? []),
  };
}
