/** @import { Options } from "../net/protocol.js" */
/** @import { Game } from "./game.js" */

import { Refusal } from "../net/connection.js";
import { connection } from "../net/session.js";
import { explain } from "../ui/refusals.js";
import { COLORS } from "../ui/token.js";

/**
 * The layout, frames and legal moves of a game with no room.
 * @param {string} game
 * @param {{options?: Options, position?: string, moves?: string[]}} line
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
 * A board that takes no input, showing the first frame of a line of play.
 * @param {Game} game
 * @param {{options: Options, position?: string, moves?: string[], colors?: string[],
 *   viewpoint?: number}} line
 * @param {AbortSignal} signal
 */
export async function drawPicture(game, line, signal) {
  const { layout, options, frames } = await preview(game.id, line, signal);
  const colors = game.sides ?? line.colors ?? COLORS.slice(0, Number(options.players));
  const view = game.createView({ layout, options, colors, viewpoint: line.viewpoint ?? 0 });
  view.show(frames[0]);
  return { view, frames };
}
