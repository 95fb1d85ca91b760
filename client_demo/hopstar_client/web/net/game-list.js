/** The order of a player's current games, and which of two sources to believe about each. */
/** @import { Bookmark } from "../base/bookmarks.js" */
/** @import { GameSummary } from "./protocol.js" */

/**
 * @typedef {object} Entry
 * @property {string} room
 * @property {GameSummary} [summary] Missing only for a bookmark from an early release.
 * @property {Bookmark} [bookmark]
 */

const MAX_SOLO = 2;

/** Whether anybody else plays in it, or is expected. @param {GameSummary} game @param {string} me */
export const hasCompany = ({ seats }, me) =>
  seats.some(({ kind, player }) => player !== me && (kind === "open" || player));

/** @param {GameSummary} game @param {string} me */
export const isChallenge = ({ status, seats }, me) =>
  status === "waiting" && seats.some(({ kind, player }) => kind === "open" && player === me);

/** Whether another person is waiting for this one. @param {GameSummary} game @param {string} me */
export const isDue = (game, me) => (game.my_turn && hasCompany(game, me)) || isChallenge(game, me);

/**
 * Games with people: those that are due, the others in play, and those that have ended. Then the
 * latest two without people. The archive trails the tables, so a newer bookmark wins.
 * @param {GameSummary[]} listed @param {Bookmark[]} bookmarks @param {string} me
 * @returns {Entry[]}
 */
export function arrange(listed, bookmarks, me) {
  const unlisted = bookmarks.filter(({ room }) => !listed.some((game) => game.room === room));
  /** @type {Entry[]} */
  const entries = [
    ...unlisted.map((bookmark) => ({ room: bookmark.room, summary: bookmark.summary, bookmark })),
    ...listed.map((game) => {
      const seen = bookmarks.find(({ room }) => room === game.room)?.summary;
      const isNewer = seen && game.status !== "ended" && seen.updated_at > game.updated_at;
      return { room: game.room, summary: isNewer ? seen : game };
    }),
  ];
  /** @param {Entry} entry */
  const isSolo = ({ summary, bookmark }) =>
    summary ? !hasCompany(summary, me) : bookmark?.mode !== "friends";
  /** @param {Entry} entry */
  const rank = ({ summary }) =>
    summary?.status === "ended" ? 2 : summary && isDue(summary, me) ? 0 : 1;
  /** @param {Entry} entry */
  const time = ({ summary, bookmark }) => summary?.updated_at ?? bookmark?.at ?? 0;
  return [
    ...entries.filter((entry) => !isSolo(entry)).sort((a, b) => rank(a) - rank(b)),
    ...entries
      .filter(isSolo)
      .sort((a, b) => rank(a) - rank(b) || time(b) - time(a))
      .slice(0, MAX_SOLO),
  ];
}
