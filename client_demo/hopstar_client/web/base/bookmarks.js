/** @import { GameSummary } from "../net/protocol.js" */
import { PROFILE } from "./profiles.js";
import { Saved } from "./storage.js";

/**
 * @typedef {object} Bookmark
 * @property {string} room
 * @property {string} game
 * @property {string} mode
 * @property {number} ply
 * @property {string[]} colors
 * @property {number} at
 * @property {GameSummary} [summary] The game as its table last showed it.
 */

const MAX_BOOKMARKS = 12;

/** @param {any} entry */
const isGame = ({ room, game, ply }) =>
  typeof room === "string" &&
  /^[0-9A-Z]{10}$/.test(room) &&
  typeof game === "string" &&
  Number.isInteger(ply);

/** @param {any} entry */
export const isSummary = (entry) =>
  isGame(entry) &&
  entry.seats.every((/** @type {any} */ seat) => typeof seat.color === "string") &&
  Number.isFinite(new Date(entry.updated_at).getTime());

/** @param {any} entry */
const isBookmark = (entry) =>
  isGame(entry) &&
  Array.isArray(entry.colors) &&
  [entry.mode, ...entry.colors].every((word) => typeof word === "string") &&
  Number.isFinite(new Date(entry.at).getTime()) &&
  (entry.summary === undefined || isSummary(entry.summary));

/** The games in which this browser has a seat, the latest first. */
export const unfinished = new Saved(
  "games",
  /** @type {Bookmark[]} */ ([]),
  (list) => list.every(isBookmark),
  PROFILE,
);

/** @param {string} code */
const allBut = (code) => unfinished.get().filter(({ room }) => room !== code);

/** @param {Bookmark} bookmark */
export function rememberGame(bookmark) {
  unfinished.set([bookmark, ...allBut(bookmark.room)].slice(0, MAX_BOOKMARKS));
}

/** @param {string} code */
export function forgetGame(code) {
  if (unfinished.get().some(({ room }) => room === code)) unfinished.set(allBut(code));
}
