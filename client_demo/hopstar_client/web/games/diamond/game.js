/** @import { Game } from "../game.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { isSwap } from "./notation.js";
import { listRules, nameRules, optionsFor } from "./options.js";
import { createView } from "./view.js";

/** @type {Game} */
export const game = {
  id: "diamond",
  sizes: [2, 3, 4, 6, 1],
  optionsFor,
  nameRules,
  listRules,
  createView,
  reviewable: true,
  firstRank: "18kyu",
  mostSteps: ({ board }) => (board === "small" ? 6 : 8),
  loadPieceKinds: async () => (await import("./pieces.js")).kindOfPiece,

  progress({ facts }, seat, layout) {
    return Math.max(0, 1 - facts.distances[seat] / layout.seats[seat].distance);
  },

  describe({ seat = 0, move = "", path = [], facts }, nameOf) {
    const words = { name: nameOf(seat), from: path[0], to: path[path.length - 1] };
    const kind = path.length > 2 ? "diamond.said.chain" : "diamond.said.move";
    const swapped = isSwap(move) ? [t("diamond.said.swap", words)] : [];
    /** @type {number[]} */
    const skipped = facts.skipped ?? [];
    return {
      move: t(kind, { ...words, count: path.length - 1 }),
      notices: [
        ...swapped,
        ...skipped.map((idle) => t("diamond.said.skipped", { name: nameOf(idle) })),
      ],
    };
  },

  advise({ move, path }) {
    const words = { from: path[0], to: path[path.length - 1], count: path.length - 1 };
    if (isSwap(move)) return t("diamond.advice.swap", words);
    return t(path.length > 2 ? "diamond.advice.chain" : "diamond.advice.move", words);
  },

  showcase: {
    options: { players: 3 },
    position:
      "./../.../..../....bb.cc.c../.bbb....c.c./b..b..cc.c./.bbBa.Ccc./b.bbb.c.c/.b......c./....aAa..../..ca..a.a.../....aa.aa..../.aa./.aa/../. a",
    moves: ["n2-l5-j5-h6-f8-d3"],
  },

  loadPuzzleBoard: async () => (await import("./puzzle-board.js")).puzzleBoard,
  loadLadder: async () => (await import("./ladder.js")).ladder,

  async loadAnalysis() {
    await loadBundle("games/diamond/analysis");
    return import("./analysis/kit.js");
  },

  async loadRulesForm() {
    const [form] = await Promise.all([
      import("./setup/form.js"),
      loadBundle("games/diamond/setup"),
    ]);
    return form.rulesForm;
  },

  async loadHelp(signal) {
    const [help] = await Promise.all([
      import("./help/chapters.js"),
      loadBundle("games/diamond/help"),
    ]);
    return help.writeChapters(game, signal);
  },
};
