/** @import { Options } from "../net/protocol.js" */
/** @import { Game } from "./game.js" */
import { COLORS } from "../ui/token.js";
import { preview } from "./preview.js";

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
