/**
 * What this browser knows of the player's puzzles. Results wait here until the server has them,
 * so nothing is lost while its archive is down.
 */

/** @import { Progress } from "../../net/protocol.js" */
import { PROFILE } from "../../base/profiles.js";
import { Saved } from "../../base/storage.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { dateAt, withDay } from "./calendar.js";

/**
 * @typedef {object} Attempt
 * @property {string} puzzle
 * @property {string} mode Where it was met: "daily/DATE", "practice/KIND" or "one".
 * @property {string[]} moves The right moves so far.
 * @property {number} misses
 * @property {number} hints
 * @property {"" | "shown" | "solved"} outcome
 * @property {number} [change] What it did to the rating.
 *
 * @typedef {{puzzle: string, moves: string[], misses: number, hints: number, date?: string}} Result
 * @typedef {{progress: Progress | null, attempts: Attempt[], unsent: Result[]}} Kept
 */

const ATTEMPTS_KEPT = 40;
const UNSENT_KEPT = 200;
const MOST_SLIPS = 99;
/** @type {Progress} */
const NEWCOMER = { rating: 500, solved: 0, streak: 0, longest_streak: 0, days: [], mistakes: 0 };

/** @param {any} list @param {(item: any) => unknown} accepts */
const isListOf = (list, accepts) => Array.isArray(list) && list.every(accepts);
/** @param {any} one */
const hasMoves = (one) => typeof one?.puzzle === "string" && Array.isArray(one.moves);

/** @type {Saved<Kept>} */
const saved = new Saved(
  "puzzles",
  /** @type {Kept} */ ({ progress: null, attempts: [], unsent: [] }),
  (value) =>
    isListOf(value?.attempts, hasMoves) &&
    isListOf(value.unsent, hasMoves) &&
    (value.progress === null || isListOf(value.progress?.days, (day) => day?.date)),
  PROFILE,
);
export const progressChanged = saved.changed;
let sending = Promise.resolve(true);

/** By the server's clock, in this device's time zone. */
export const today = () => dateAt(connection.now());

/** The server's last word, with the days that it has yet to hear of. */
export function progress() {
  const { progress: known, unsent } = saved.get();
  return unsent.reduce(
    (sum, { date, misses, hints }) => (date ? withDay(sum, { date, misses, hints }) : sum),
    known ?? NEWCOMER,
  );
}

/** The oldest first. */
export const attempts = () => saved.get().attempts;

/** @param {Attempt} attempt */
export function keepAttempt(attempt) {
  const others = attempts().filter(
    ({ puzzle, mode }) => puzzle !== attempt.puzzle || mode !== attempt.mode,
  );
  update({ attempts: [...others, attempt].slice(-ATTEMPTS_KEPT) });
}

/** @param {Attempt} attempt @param {string} [date] The day that it counts for, if it is solved. */
export function report({ puzzle, moves, misses, hints, outcome }, date) {
  const slips = { misses: Math.min(misses, MOST_SLIPS), hints: Math.min(hints, MOST_SLIPS) };
  const result = { puzzle, ...slips, ...(outcome === "solved" ? { moves, date } : { moves: [] }) };
  update({ unsent: [...saved.get().unsent, result].slice(-UNSENT_KEPT) });
  return synchronise();
}

/** Send what waits, and learn the progress. False if the archive could not be reached. */
export function synchronise() {
  sending = sending.then(exchange);
  return sending;
}

async function exchange() {
  try {
    const { unsent } = saved.get();
    for (const result of unsent) await send(result);
    if (unsent.length) return true;
    update({ progress: (await connection.request("puzzle_progress", {})).progress });
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** @param {Result} result */
async function send(result) {
  const reply = await connection.request("puzzle_done", result).catch((error) => {
    // One that can never be accepted must not hold up the rest.
    if (["bad_request", "illegal_move"].includes(error.failure?.code)) return null;
    throw error;
  });
  const kept = saved.get();
  const latest = kept.attempts.filter(({ puzzle }) => puzzle === result.puzzle).at(-1);
  const change = reply?.change;
  update({
    progress: reply?.progress ?? kept.progress,
    unsent: kept.unsent.filter((other) => JSON.stringify(other) !== JSON.stringify(result)),
    attempts: kept.attempts.map((one) => (one === latest && change ? { ...one, change } : one)),
  });
}

/** @param {Partial<Kept>} changes */
function update(changes) {
  saved.set({ ...saved.get(), ...changes });
}
