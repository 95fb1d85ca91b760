/** What becomes of a table that is opened on this device. */
/** @import { Game, Ladder } from "../games/game.js" */
import { LEVELS } from "../games/choices.js";

/**
 * The strongest of its kind, a level or a rank, that is no stronger and needs no Numba.
 * @param {Ladder | undefined} ladder @param {string} level
 */
export function localLevel(ladder, level) {
  if (!ladder?.compiled.includes(level)) return level;
  const kind = LEVELS.includes(level) ? LEVELS : ladder.ranks;
  return kind.filter((one) => !ladder.compiled.includes(one)).at(-1) ?? level;
}

/** The fields of `create`, unrated and with CPUs that can play here. @param {Game} game @param {any} plan */
export async function localPlan(game, plan) {
  const ladder = await game.loadLadder?.();
  /** @type {string[]} */
  const seats = plan.seats.map((/** @type {string} */ seat) =>
    seat.startsWith("cpu:") ? `cpu:${localLevel(ladder, seat.slice(4))}` : seat,
  );
  return { ...plan, seats, rated: undefined };
}

/** Whether it has only this device's people and CPUs. @param {any} plan */
export const isPrivate = ({ seats }) =>
  seats.every((/** @type {string} */ seat) => seat === "me" || seat.startsWith("cpu"));
