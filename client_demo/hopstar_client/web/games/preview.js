/** @import { Options } from "../net/protocol.js" */
/** @import { Game } from "./game.js" */

import { Refusal } from "../net/connection.js";
import { connection } from "../net/session.js";
import { COLORS } from "../ui/colors.js";
import { explain } from "../ui/refusals.js";

/**
 * The layout, frames and legal moves of a game with no room.
 * @param {string} game
 * @param {{options?: Options, position?: string, moves?: string[]}} variation
 * @param {AbortSignal} signal
 */
export function preview(game, { options, position, moves }, signal) {
  return connection.request("preview", { game, options, position, moves }, signal);
}

/**
 * Why a move is not allowed, or null if it is. The browser knows no rules, so the server tries it.
 * @param {string} game @param {{options: Options, position: string}} state
 * @param {string} move @param {AbortSignal} signal
 */
export async function whyNot(game, { options, position }, move, signal) {
  try {
    await preview(game, { options, position, moves: [move] }, signal);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return explain(error.failure, game);
    throw error;
  }
}

/**
 * A board that takes no input, showing the first frame of a variation (a position and some moves).
 * @param {Game} game
 * @param {{options: Options, position?: string, moves?: string[], colors?: string[],
 *   viewpoint?: number}} variation
 * @param {AbortSignal} signal
 */
export async function drawPicture(game, variation, signal) {
  const { layout, options, frames } = await preview(game.id, variation, signal);
  const colors = game.sides ?? variation.colors ?? COLORS.slice(0, Number(options.players));
  const view = game.createView({ layout, options, colors, viewpoint: variation.viewpoint ?? 0 });
  view.show(frames[0]);
  return { view, frames };
}
