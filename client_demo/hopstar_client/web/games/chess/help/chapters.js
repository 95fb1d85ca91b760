/** @import { Chapter, Game } from "../../game.js" */
/** @import { Look } from "../board.js" */
import { hasString, t } from "../../../base/i18n.js";
import { h } from "../../../ui/dom.js";
import { goal, topics } from "../../lessons/cards.js";
import { preview } from "../../preview.js";
import { explorer } from "./explorer.js";

/**
 * @typedef {object} Guide What one game's help shows.
 * @property {Record<string, import("../../lessons/cards.js").Scene>} scenes Its own rules, each
 *   with the strings `ID.help.NAME` and `ID.help.NAME.text`.
 * @property {string} [castler] The letter of the piece that castles, in a game on one board.
 * @property {string} showpiece The letter of the piece that is explained first.
 * @property {string[]} rulings Each is the string `ID.ruling.NAME`.
 */

const DRAWS = ["stalemate", "repetition", "fifty", "bare"];

/** The rules of orthodox chess that a newcomer may not know. @param {string} castler */
const basics = (castler) => ({
  mate: { position: "7k/Q7/6K1/8/8/8/8/8 w - -", moves: ["a7g7"], showsEnd: true },
  castle: { position: `4k3/8/8/8/8/8/5PPP/4K2${castler} w K -`, moves: ["e1g1"] },
  passant: { position: "4k3/3p4/8/4P3/8/8/8/6K1 b - -", moves: ["d7d5", "e5d6"] },
  promotion: { position: "8/1P6/8/7k/8/8/8/6K1 w - -", moves: ["b7b8q"] },
});

/**
 * @param {Game} game @param {Look} look @param {Guide} guide @param {AbortSignal} signal
 * @returns {Promise<Chapter[]>}
 */
export async function writeChapters(game, look, { scenes, castler, showpiece, rulings }, signal) {
  const { id } = game;
  /** @param {string[]} keys */
  const list = (keys) =>
    h(
      "div",
      { class: "card" },
      h("ul", { class: "points" }, ...keys.map((key) => h("li", {}, t(key)))),
    );

  const [{ layout }, aim, own, usual] = await Promise.all([
    preview(id, {}, signal),
    goal(game, signal),
    topics(game, id, scenes, signal),
    castler && topics(game, "chess", basics(castler), signal),
  ]);
  const pieces = explorer(layout, look, showpiece);
  const chapters = {
    goal: aim,
    special: own,
    pieces,
    basics: usual,
    draws: list(
      DRAWS.map((name) => [`${id}.draw.${name}`, `chess.draw.${name}`].find(hasString) ?? ""),
    ),
    rulings: h(
      "div",
      { class: "stack" },
      h("p", {}, t("chess.help.rulings.text")),
      list(rulings.map((name) => `${id}.ruling.${name}`)),
    ),
  };
  return Object.entries(chapters).flatMap(([name, content]) =>
    content ? [{ title: t(`chess.help.${name}`), content: [content] }] : [],
  );
}
