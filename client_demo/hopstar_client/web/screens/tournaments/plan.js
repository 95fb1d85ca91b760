/** What an organiser may choose, what it comes to, and how long it will take. */
/** @import { Game } from "../../games/game.js" */
/** @import { Options, TimeControl } from "../../net/protocol.js" */

const MINUTE_MS = 60_000;

/** @type {Record<string, TimeControl>} There is always one, so that no table holds up a round. */
export const CLOCKS = {
  move15: { per_move_ms: 15_000 },
  move30: { per_move_ms: 30_000 },
  move60: { per_move_ms: 60_000 },
  total3: { total_ms: 3 * MINUTE_MS, increment_ms: 2000 },
  total5: { total_ms: 5 * MINUTE_MS, increment_ms: 3000 },
  total10: { total_ms: 10 * MINUTE_MS, increment_ms: 5000 },
};

/** Each question's answers. */
export const ANSWERS = {
  system: ["swiss", "round_robin", "arena"],
  size: [2, 3],
  rounds: [2, 3, 4, 5, 7, 9],
  minutes: [10, 20, 30, 45, 60, 90],
  odd: ["cpu", "bye"],
  clock: Object.keys(CLOCKS),
  chat: ["off", "phrases", "text"],
  auto: [true, false],
  rated: [false, true],
};

/** These fit a lesson of 45 minutes, with time to sit down and to clap. */
export const USUAL = {
  title: "",
  /** @type {Options} */
  rules: { preset: "ten" },
  system: "swiss",
  size: 2,
  rounds: 3,
  minutes: 30,
  odd: "cpu",
  level: "easy",
  clock: "move30",
  chat: "phrases",
  auto: true,
  rated: false,
};

/** @typedef {typeof USUAL & {game: string}} Plan */

/** The fields of `tournament_create`. @param {Game} game @param {Plan} plan */
export function requestFor(game, plan) {
  const size = game.sizes.includes(plan.size) ? plan.size : 2;
  return {
    game: game.id,
    options: { ...game.optionsFor(plan.rules, size), players: size },
    system: plan.system,
    table_size: size,
    rounds: plan.system === "swiss" ? plan.rounds : undefined,
    duration_ms: plan.system === "arena" ? plan.minutes * MINUTE_MS : undefined,
    odd: plan.odd,
    cpu_level: plan.level,
    clock: CLOCKS[plan.clock],
    chat: plan.chat,
    auto_rounds: plan.auto,
    rated: plan.rated,
  };
}

/**
 * A guess at the minutes from one round's start to the next.
 * @param {{game: string, options: Options, table_size: number, clock: TimeControl}} terms
 */
export function minutesForRound({ game, options, table_size, clock }) {
  const [moves, seconds] = lengthOf(game, options);
  const { per_move_ms = 0, total_ms, increment_ms = 0 } = clock;
  const allowedMs = total_ms ? total_ms + moves * increment_ms : (moves * per_move_ms) / 3;
  return Math.round(1 + (table_size * Math.min(1000 * moves * seconds, allowedMs)) / MINUTE_MS);
}

/**
 * A player's moves in a game, and the seconds that a child takes over each. The Diamond Game's
 * moves are about those of its normal CPU.
 * @param {string} game @param {Options} options
 */
function lengthOf(game, options) {
  if (options.board) return [options.board === "small" ? 40 : 65, 7];
  return game === "nim357" ? [4, 10] : [40, 12];
}
