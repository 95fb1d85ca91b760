/** @import { Game } from "../game.js" */
import { t } from "../../base/i18n.js";
import { countsOf } from "./piles.js";
import { createView } from "./view.js";

/** @type {Game} */
export const game = {
  id: "nim357",
  sizes: [2],
  sides: ["red", "blue"],
  optionsFor: () => ({}),
  nameRules: () => t("nim357.name"),
  listRules: () => [t("nim357.rule.take"), t("nim357.rule.last")],
  createView,
  progress: () => null,

  describe({ seat = 0, move = "", path = [], position }, nameOf) {
    const words = { name: nameOf(seat), pile: move[0].toUpperCase(), count: path.length };
    const counts = countsOf(position).join(", ");
    return { move: t("nim357.said", { ...words, counts }), notices: [] };
  },

  advise: ({ move, path }) =>
    t("nim357.advice", { pile: move[0].toUpperCase(), count: path.length }),

  loadAnalysis: () => import("./analysis.js"),

  async loadHelp(signal) {
    const { writeChapters } = await import("./chapters.js");
    return writeChapters(game, signal);
  },
};
