/** @import { Game } from "../games/game.js" */
/** @import { Options } from "../net/protocol.js" */
import { navigate } from "../app/navigation.js";
import { Saved } from "../app/saved.js";
import { connection } from "../app/session.js";
import { COLORS } from "../ui/token.js";

/**
 * @typedef {object} Choices
 * @property {Mode} mode
 * @property {number} players At a table; the puzzle has one whatever this says.
 * @property {number} cpus How many of them are CPUs, among friends or on a shared device.
 * @property {string} color
 * @property {string} level
 * @property {number | "random"} first
 * @property {Options} rules
 *
 * @typedef {keyof typeof MODE_ICONS} Mode
 */

export const MODE_ICONS = /** @type {const} */ ({
  cpu: "cpu",
  friends: "friends",
  device: "device",
  puzzle: "puzzle",
});
export const LEVELS = ["easy", "normal", "strong"];

/** @param {unknown} value */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

const saved = new Saved("setups", /** @type {Record<string, any>} */ ({}), isMap);

/** @param {Game} game */
export function modesOf(game) {
  const modes = /** @type {Mode[]} */ (Object.keys(MODE_ICONS));
  return modes.filter((mode) => mode !== "puzzle" || game.sizes.includes(1));
}

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/** @template T @param {T[]} allowed @param {unknown} value @param {T} [fallback] */
const oneOf = (allowed, value, fallback = allowed[0]) =>
  allowed.find((choice) => choice === value) ?? fallback;

/**
 * The last choices for a game, with a default for each that is missing or does not fit.
 * @param {Game} game
 * @returns {Choices}
 */
export function savedChoices(game) {
  const kept = saved.get()[game.id] ?? {};
  const players = oneOf(
    game.sizes.filter((size) => size > 1),
    kept.players,
  );
  return {
    mode: oneOf(modesOf(game), kept.mode),
    players,
    cpus: oneOf(upTo(players - 1), kept.cpus),
    color: oneOf(COLORS, kept.color),
    level: oneOf(LEVELS, kept.level, "normal"),
    first: kept.first === "random" ? "random" : oneOf(upTo(players), kept.first),
    rules: isMap(kept.rules) ? kept.rules : {},
  };
}

/** @param {Game} game @param {Partial<Choices>} changes */
export function saveChoices(game, changes) {
  const all = saved.get();
  saved.set({ ...all, [game.id]: { ...savedChoices(game), ...changes } });
}

/** The fields of `create`. The person has seat 0. @param {Game} game @param {Choices} choices */
export function planTable(game, { mode, players, cpus, color, level, first, rules }) {
  const size = mode === "puzzle" ? 1 : players;
  const people = mode === "cpu" || mode === "puzzle" ? 1 : size - cpus;
  const person = mode === "friends" ? "open" : "me";
  // A small table keeps to the traditional three colours, unless the person chose another.
  const palette = size <= 3 && COLORS.indexOf(color) < 3 ? COLORS.slice(0, 3) : COLORS;
  const options = { ...game.optionsFor(rules, size), players: size };
  return {
    game: game.id,
    seats: upTo(size).map((seat) => (seat === 0 ? "me" : seat < people ? person : `cpu:${level}`)),
    colors: upTo(size).map((seat) => palette[(palette.indexOf(color) + seat) % palette.length]),
    options: size > 1 && first && first !== "random" ? { ...options, first } : options,
    random_first: size > 1 && first === "random",
  };
}

/**
 * Open a room and go to it.
 * @param {Game} game @param {Choices} choices @param {AbortSignal} signal
 */
export async function startGame(game, choices, signal) {
  const { room } = await connection.request("create", planTable(game, choices), signal);
  navigate(`/r/${room}`);
}
