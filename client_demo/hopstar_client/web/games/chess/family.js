/** @import { Game } from "../game.js" */
/** @import { Look } from "./board.js" */
/** @import { Guide } from "./help/chapters.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { advise, describe } from "./text.js";
import { createView } from "./view.js";

/**
 * A game of the chess family, which differ only in their pieces and their words.
 * @param {Look} look @param {string | null} showcase A position that shows what is special.
 * @param {() => Promise<{guide: Guide}>} loadGuide
 * @returns {Game}
 */
export function chessGame(look, showcase, loadGuide) {
  const { id } = look;
  /** @type {Game} */
  const game = {
    id,
    sizes: [2],
    sides: look.sides,
    bundles: ["games/chess"],
    optionsFor: () => ({}),
    nameRules: () => t(`${id}.name`),
    listRules: () => [t("chess.rule.goal"), t(`${id}.rule`), t("chess.rule.tap")],
    createView: (config) => createView(config, look),
    progress: () => null,
    describe,
    advise,
    showcase: showcase ? { options: {}, position: showcase, moves: [] } : undefined,
    loadAnalysis: () => import("./analysis.js"),

    async loadHelp(signal) {
      const [help, { guide }] = await Promise.all([
        import("./help/chapters.js"),
        loadGuide(),
        loadBundle("games/chess/help"),
      ]);
      return help.writeChapters(game, look, guide, signal);
    },
  };
  return game;
}
