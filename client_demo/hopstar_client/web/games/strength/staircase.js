/**
 * The rank that suits a player: up after a win, down after a loss, by long steps at first.
 * @import { GameSummary } from "../../net/protocol.js"
 * @import { Standing } from "../../net/my-games.js"
 * @import { Ladder } from "../game.js"
 *
 * @typedef {{level: string, sign: number}} Result 1 for a win against that CPU, -1 for a loss.
 */

const FIRST_STEP = 4;
/** One odd game, such as a child's on a parent's phone, must not undo all that is known. */
const LONGEST_MOVE = 8;
/** Somebody who resigns sooner just wants to begin again. */
const FEWEST_ROUNDS = 5;

/** @param {string} rank @returns {Standing} */
export const beginAt = (rank) => ({ rank, step: FIRST_STEP, run: 0, at: 0 });

/**
 * What an ended game says of the player's strength. Only an even game against CPUs alone says any.
 * @param {Pick<GameSummary, "seats" | "places" | "ply" | "unrated">} game @param {string} player
 * @returns {Result | null}
 */
export function resultOf({ seats, places, ply, unrated }, player) {
  const mine = seats.findIndex((seat) => seat.player === player);
  const others = seats.filter((_, seat) => seat !== mine);
  const level = others[0]?.level;
  if (mine < 0 || !level || !places || ply < FEWEST_ROUNDS * seats.length) return null;
  if (unrated === "position" || unrated === "handicap") return null;
  if (others.some((seat) => seat.player || seat.level !== level)) return null;
  const balance = places.reduce((sum, place) => sum + Math.sign(place - places[mine]), 0);
  return balance ? { level, sign: Math.sign(balance) } : null;
}

/** @param {Standing} standing @param {Result} result @param {Ladder} ladder @returns {Standing} */
export function after(standing, { level, sign }, { ranks, levels }) {
  const [guess, played] = [ranks.indexOf(standing.rank), ranks.indexOf(levels[level] ?? level)];
  // A first guess from the rating may have been a little different on the device that played.
  const own = !standing.run && Math.abs(played - guess) <= FIRST_STEP ? played : guess;
  // To beat a weaker CPU, or lose to a stronger one, is no news.
  if (played < 0 || sign * (played - own) < 0) return standing;
  const hasTurned = sign * standing.run < 0;
  const run = hasTurned ? sign : standing.run + sign;
  const factor = hasTurned ? 0.5 : Math.abs(run) >= 3 ? 2 : 1;
  const step = Math.min(FIRST_STEP, Math.ceil(standing.step * factor));
  const next = own + sign * Math.min(LONGEST_MOVE, Math.abs(played - own) + step);
  return { ...standing, rank: ranks[Math.max(0, Math.min(ranks.length - 1, next))], step, run };
}
