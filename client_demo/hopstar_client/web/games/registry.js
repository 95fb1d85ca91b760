/** @import { Game } from "./game.js" */
import { loadBundle } from "../base/i18n.js";
import { Refusal } from "../net/connection.js";

/** @type {Record<string, () => Promise<{game: Game}>>} */
const GAMES = {
  diamond: () => import("./diamond/game.js"),
  nim357: () => import("./nim357/game.js"),
  scorpion: () => import("./scorpion/game.js"),
  frontier: () => import("./frontier/game.js"),
  phoenix: () => import("./phoenix/game.js"),
  dragonchess: () => import("./dragonchess/game.js"),
};

export const GAME_IDS = Object.keys(GAMES);

/** The game of the first page. */
export const FRONT_GAME = GAME_IDS[0];

/** A game's code, strings and styles. @param {string} id */
export async function loadGame(id) {
  if (!GAME_IDS.includes(id)) throw new Refusal({ code: "unknown_game", message: id });
  const [{ game }] = await Promise.all([GAMES[id](), loadBundle(`games/${id}`)]);
  await Promise.all(game.bundles?.map(loadBundle) ?? []);
  return game;
}
