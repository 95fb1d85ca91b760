/** Which puzzle an address stands for, and how far the player has got with it. */

/** @import { Task } from "../../net/protocol.js" */
/** @import { Attempt } from "./progress.js" */
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { isDate } from "./calendar.js";
import { attempts, progress, synchronise, today } from "./progress.js";

/**
 * @typedef {object} Sitting
 * @property {Task} task
 * @property {Attempt} attempt
 * @property {string} [date] Whose daily puzzle it is.
 * @property {boolean} [counts] Whether it is for the streak: it was opened on its day.
 */

export const KINDS = ["finish", "chain", "best", "mistake"];

/**
 * @param {string} part @param {string} name @param {AbortSignal} signal
 * @returns {Promise<Sitting>}
 */
export async function chooseSitting(part, name, signal) {
  if (part === "practice" && (!name || KINDS.includes(name))) return practice(name, signal);
  if (part === "daily" && (!name || isDate(name))) return daily(name, signal);
  if (part === "one") return resumed(await fetchTask({ puzzle: name.slice(0, 64) }, signal), "one");
  throw new Refusal({ code: "bad_request", reason: "unknown_puzzle", message: "" });
}

/** @param {string} named @param {AbortSignal} signal */
async function daily(named, signal) {
  const date = named || today();
  const counts = date === today();
  const task = await fetchTask({ date }, signal);
  const isPast = attempts().some(({ mode }) => mode === `daily/${date}`);
  return { ...resumed(task, counts || isPast ? `daily/${date}` : "one"), date, counts };
}

/** One that was left unfinished comes again, so that leaving undoes no miss. */
async function practice(/** @type {string} */ kind, /** @type {AbortSignal} */ signal) {
  const mode = `practice/${kind}`;
  const unfinished = attempts().find((one) => one.mode === mode && !one.outcome);
  const puzzle = keptDraft() ?? unfinished?.puzzle;
  const begun = puzzle && (await unlessRefused(fetchTask({ puzzle }, signal)));
  const task = begun || (await nextTask(kind || null, signal));
  signal.throwIfAborted();
  keepDraft(task.puzzle);
  return begun ? resumed(task, mode) : { task, attempt: fresh(task, mode) };
}

/** @param {string | null} kind @param {AbortSignal} signal */
async function nextTask(kind, signal) {
  const isArchiveUp = await synchronise();
  const wanted = { kind, avoid: attempts().map(({ puzzle }) => puzzle) };
  if (isArchiveUp || kind === "mistake") {
    return (await connection.request("practice", wanted, signal)).task;
  }
  return fetchTask({ ...wanted, rating: progress().rating }, signal);
}

/** @param {object} fields @param {AbortSignal} signal */
async function fetchTask(fields, signal) {
  return (await connection.request("puzzle", fields, signal)).task;
}

/** @param {Promise<Task>} fetching */
function unlessRefused(fetching) {
  return fetching.catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
}

/** @param {Task} task @param {string} mode */
function resumed(task, mode) {
  const begun = attempts().find((one) => one.puzzle === task.puzzle && one.mode === mode);
  return { task, attempt: begun ?? fresh(task, mode) };
}

/** @param {Task} task @param {string} mode @returns {Attempt} */
function fresh({ puzzle }, mode) {
  return { puzzle, mode, moves: [], misses: 0, hints: 0, outcome: "" };
}
