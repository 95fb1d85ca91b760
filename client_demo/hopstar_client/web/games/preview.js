/** @import { Options } from "../net/protocol.js" */
import { connection } from "../app/session.js";

/**
 * The layout, frames and legal moves of a game with no room.
 * @param {string} game
 * @param {{options?: Options, position?: string, moves?: string[]}} line
 * @param {AbortSignal} signal
 */
export function preview(game, { options, position, moves }, signal) {
  return connection.request("preview", { game, options, position, moves }, signal);
}
