import { Saved } from "./storage.js";

/**
 * @typedef {{room: string, game: string, mode: string, ply: number, colors: string[], at: number}}
 *   Bookmark
 */

const MAX_BOOKMARKS = 12;

/** @param {any} entry */
const isBookmark = ({ room, game, mode, ply, colors, at }) =>
  /^[0-9A-Z]{10}$/.test(room) &&
  [room, game, mode, ...colors].every((word) => typeof word === "string") &&
  Array.isArray(colors) &&
  Number.isInteger(ply) &&
  Number.isFinite(new Date(at).getTime());

/** The games in which this browser has a seat, the latest first. */
export const unfinished = new Saved("games", /** @type {Bookmark[]} */ ([]), (list) =>
  list.every(isBookmark),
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
