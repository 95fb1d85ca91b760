/**
 * The table that plays on from a move of a replay.
 * @import { Timeline } from "./timeline.js"
 * @typedef {"me" | "open" | "cpu"} Taker
 */
import { MOST_MOVES } from "../net/limits.js";

/**
 * Whether a seat is home by this move. A resignation is not carried over, so it does not count.
 * @param {Timeline} timeline @param {number} ply @param {number} seat
 */
export const hasFinished = ({ frames, resigned }, ply, seat) =>
  Boolean(frames[ply].finished[seat]) && !resigned.includes(seat);

/**
 * Who takes each seat, until the person says otherwise. They keep their own seats. If none of those
 * is still playing they get the next to move that was a person's, or else the next of all.
 * @param {Timeline} timeline @param {number} ply
 * @returns {Taker[]}
 */
export function usualTakers(timeline, ply) {
  const { colors, frames, levels } = timeline;
  const own = [...timeline.ownSeats, ...timeline.namesakes];
  const playing = colors
    .map((_, later) => ((frames[ply].turn ?? 0) + later) % colors.length)
    .filter((seat) => !hasFinished(timeline, ply, seat));
  const taken =
    playing.find((seat) => own.includes(seat)) ??
    playing.find((seat) => !levels[seat]) ??
    playing[0];
  return colors.map((_, seat) => (seat === taken || own.includes(seat) ? "me" : "cpu"));
}

/**
 * The fields of `create`. Of a game that is too long, only the latest moves go along.
 * @param {Timeline} timeline @param {number} ply @param {string[]} seats
 */
export function planSequel({ game, options, colors, frames }, ply, seats) {
  const [first, ...later] = frames.slice(Math.max(0, ply - MOST_MOVES), ply + 1);
  const moves = later.map(({ move }) => move ?? "");
  const table = { game: game.id, options, position: first.position, moves, seats };
  return game.sides ? table : { ...table, colors };
}
