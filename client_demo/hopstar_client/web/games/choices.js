/** @import { Game } from "./game.js" */
/** @import { Options, Settings } from "../net/protocol.js" */
import { navigate } from "../base/navigation.js";
import { PROFILE } from "../base/profiles.js";
import { Saved } from "../base/storage.js";
import { standings } from "../net/my-games.js";
import { connection } from "../net/session.js";
import { COLORS } from "../ui/colors.js";
import { RANK } from "../ui/names.js";

/**
 * @typedef {object} Choices
 * @property {Mode} mode
 * @property {number} players At a table; the puzzle has one whatever this says.
 * @property {number} cpus How many of them are CPUs, among friends or on a shared device.
 * @property {string} color
 * @property {string} level
 * @property {boolean} suited Whether `level` is the rank that the person's results suggest.
 * @property {number[]} handicap Each seat's head start.
 * @property {boolean} rated
 * @property {number | "random"} first
 * @property {number | "random"} side The person's seat, in a game whose sides are fixed.
 * @property {Options} rules
 * @property {"live" | "slow"} pace Among friends: now, or over days.
 * @property {number} days For each move of a slow game; 0 for no limit.
 * @property {string} clock
 * @property {number} limit In seconds, like the other times.
 * @property {number} total
 * @property {number} increment
 * @property {number} cover 0 for none.
 * @property {boolean} public
 * @property {"text" | "phrases" | "off"} chat
 * @property {boolean} hints
 *
 * @typedef {keyof typeof MODE_ICONS} Mode
 */

export const MODE_ICONS = /** @type {const} */ ({
  cpu: "cpu",
  friends: "friends",
  device: "device",
  puzzle: "flag",
});
export const LEVELS = ["easy", "normal", "strong", "master"];
export const USUAL_COVER = 30;
export const PACES = /** @type {Choices["pace"][]} */ (["live", "slow"]);
export const DAYS = [1, 3, 7, 0];
/** With only one other person, more than this would be a CPU playing their game for them. */
const COVER_TURNS = 3;
const DAY_MS = 86_400_000;

/** What each of the table's settings may be. */
export const SETTINGS = {
  clock: ["off", "move", "total"],
  limit: [10, 20, 30, 60, 180],
  total: [180, 300, 600, 900, 1800],
  increment: [0, 2, 5, 10, 30],
  cover: [10, 30, 60, 300, 0],
  public: [false, true],
  chat: /** @type {Choices["chat"][]} */ (["text", "phrases", "off"]),
  hints: [false, true],
};

/** @param {unknown} value */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

const saved = new Saved("setups", /** @type {Record<string, any>} */ ({}), isMap, PROFILE);

/** @param {Game} game */
export function modesOf(game) {
  const modes = /** @type {Mode[]} */ (Object.keys(MODE_ICONS));
  return modes.filter((mode) => mode !== "puzzle" || game.sizes.includes(1));
}

/** @param {Game} game */
export const suggestedRank = ({ id, firstRank }) => standings.get()[id]?.rank ?? firstRank;

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/** @template T @param {T[]} allowed @param {unknown} value @param {T} [fallback] */
const oneOf = (allowed, value, fallback = allowed[0]) =>
  allowed.find((choice) => choice === value) ?? fallback;

/**
 * These choices, with a default for each that is missing or does not fit.
 * @param {Game} game @param {Record<string, any>} kept
 * @returns {Choices}
 */
export function fitChoices(game, kept) {
  const players = oneOf(
    game.sizes.filter((size) => size > 1),
    kept.players,
  );
  const isKnown = LEVELS.includes(kept.level) || RANK.test(kept.level);
  const suited = Boolean(game.firstRank && (kept.suited ?? !isKnown));
  const level = suited ? suggestedRank(game) : kept.level;
  const rules = isMap(kept.rules) ? kept.rules : {};
  const most = game.mostSteps?.(game.optionsFor(rules, players)) ?? 0;
  return {
    mode: oneOf(modesOf(game), kept.mode),
    players,
    cpus: oneOf(upTo(players - 1), kept.cpus),
    color: oneOf(COLORS, kept.color),
    level: game.firstRank && RANK.test(level) ? level : oneOf(LEVELS, level, "normal"),
    suited,
    handicap: upTo(players).map((seat) => Math.min(most, oneOf(upTo(10), kept.handicap?.[seat]))),
    rated: kept.rated === true,
    first: kept.first === "random" ? "random" : oneOf(upTo(players), kept.first),
    side: kept.side === "random" ? "random" : oneOf(upTo(players), kept.side),
    rules,
    pace: oneOf(PACES, kept.pace),
    days: oneOf(DAYS, kept.days, 3),
    clock: oneOf(SETTINGS.clock, kept.clock),
    limit: oneOf(SETTINGS.limit, kept.limit, 30),
    total: oneOf(SETTINGS.total, kept.total, 600),
    increment: oneOf(SETTINGS.increment, kept.increment, 5),
    cover: oneOf(SETTINGS.cover, kept.cover, USUAL_COVER),
    public: oneOf(SETTINGS.public, kept.public),
    chat: oneOf(SETTINGS.chat, kept.chat),
    hints: oneOf(SETTINGS.hints, kept.hints),
  };
}

/** The choices of which each kind of opponents has its own. @param {Partial<Choices>} choices */
export function termsOf({ clock, limit, total, increment, rated, handicap }) {
  return { clock, limit, total, increment, rated, handicap };
}

/**
 * The last terms for each kind of opponents. Those of the last kind are among the choices themselves.
 * @param {Record<string, any>} kept
 */
const termsByMode = (kept) => ({ ...kept.clocks, [kept.mode ?? "cpu"]: termsOf(kept) });

/**
 * The last choices for a game, with the last terms for these opponents. They are never public.
 * @param {Game} game @param {Mode} [wanted] By default, the last opponents.
 */
export function savedChoices(game, wanted) {
  const kept = saved.get()[game.id] ?? {};
  const mode = wanted ?? kept.mode ?? "cpu";
  return fitChoices(game, {
    ...kept,
    ...termsOf(termsByMode(kept)[mode] ?? {}),
    mode,
    public: false,
  });
}

/**
 * Being public, the chat chosen for strangers and a friend's handicap are for one table.
 * @param {Game} game @param {Choices} choices
 */
export function saveChoices(game, choices) {
  const all = saved.get();
  const kept = all[game.id] ?? {};
  const chat = choices.public ? kept.chat : choices.chat;
  const handicap = choices.mode === "friends" ? [] : choices.handicap;
  const clocks = termsByMode(kept);
  saved.set({ ...all, [game.id]: { ...choices, public: false, chat, handicap, clocks } });
}

/** @param {Choices} choices */
export const mayBeRated = ({ mode, handicap }) =>
  (mode === "cpu" || mode === "friends") && !handicap.some(Boolean);

/**
 * The settings of `create`. Those that the set-up does not show for these opponents are left out.
 * @param {Choices} choices
 * @returns {Partial<Settings>}
 */
export function settingsOf(choices) {
  const { mode, players, cpus, pace, days, limit, total, increment, cover, chat, hints } = choices;
  const clock =
    {
      move: { per_move_ms: 1000 * limit },
      total: { total_ms: 1000 * total, increment_ms: 1000 * increment },
    }[choices.clock] ?? null;
  const rated = choices.rated && mayBeRated(choices) ? { rated: true } : null;
  if (mode !== "friends") return mode === "device" ? { clock, hints } : { clock, ...rated };
  const help = rated ?? { hints, cover_after_ms: 1000 * cover || null };
  const live = { clock, chat, public: choices.public, ...help };
  if (pace === "slow") {
    const daily = days ? { per_move_ms: days * DAY_MS } : null;
    return { ...live, pace, clock: daily, cover_after_ms: null };
  }
  return cover && !rated && players - cpus === 2 ? { ...live, cover_turns: COVER_TURNS } : live;
}

/**
 * The fields of `create`. The person has seat 0, unless they chose another side.
 * @param {Game} game @param {Choices} choices
 */
export function planTable(game, choices) {
  const { mode, players, cpus, color, level, first, side, rules, handicap } = choices;
  const size = mode === "puzzle" ? 1 : players;
  const people = mode === "cpu" || mode === "puzzle" ? 1 : size - cpus;
  const person = mode === "friends" ? "open" : "me";
  const seats = upTo(size).map((seat) => (!seat ? "me" : seat < people ? person : `cpu:${level}`));
  /** @type {Options} */
  const options = { ...game.optionsFor(rules, size), players: size };
  if (size > 1 && handicap.some(Boolean)) options.handicap = handicap.join("-");
  const table = { game: game.id, seats, options, ...settingsOf(choices) };
  if (game.sides) {
    // Where the first side always starts, the server draws lots for the sides instead.
    const by = side === "random" ? 0 : side;
    const turned = upTo(size).map((seat) => seats[(seat - by + size) % size]);
    return { ...table, seats: turned, colors: undefined, random_first: side === "random" };
  }
  // A small table keeps to the traditional three colours, unless the person chose another.
  const palette = size <= 3 && COLORS.indexOf(color) < 3 ? COLORS.slice(0, 3) : COLORS;
  return {
    ...table,
    colors: upTo(size).map((seat) => palette[(palette.indexOf(color) + seat) % palette.length]),
    options: size > 1 && first && first !== "random" ? { ...options, first } : options,
    random_first: size > 1 && first === "random",
  };
}

/**
 * Open a room and go to it.
 * @param {object} plan The fields of `create`. @param {AbortSignal} signal
 */
export async function startGame(plan, signal) {
  const { room } = await connection.request("create", plan, signal);
  navigate(`/r/${room}`);
}
