/** The player's current games: the server's last list, with what this browser has seen since. */
/** @import { GameSummary } from "./protocol.js" */
/**
 * @typedef {object} Standing
 * @property {string} rank The CPU that suits the player.
 * @property {number} step By how many ranks a result moves it.
 * @property {number} run How many wins there have been in a row, or below 0, losses.
 * @property {string} [own] The player's own rank, by their rating.
 * @property {boolean} [provisional] Whether that is still unsure.
 * @property {number} at When the last game that was looked at ended.
 */
import { forgetGame, isSummary, unfinished } from "../base/bookmarks.js";
import { Emitter } from "../base/emitter.js";
import { PROFILE } from "../base/profiles.js";
import { Saved } from "../base/storage.js";
import { arrange, isDue } from "./game-list.js";
import { connection, forgetNameIfNew } from "./session.js";

/**
 * A profile's player and last list, kept so that the first page is whole when it is first drawn.
 * @param {string} profile
 */
export const listedOf = (profile) =>
  new Saved(
    "listed",
    { player: "", games: /** @type {GameSummary[]} */ ([]) },
    ({ player, games }) => typeof player === "string" && games.every(isSummary),
    profile,
  );
const listed = listedOf(PROFILE);

/** For each game, what `games/strength/progress.js` has made of the player's results. */
export const standings = new Saved(
  "standings",
  /** @type {Record<string, Standing>} */ ({}),
  (all) => Object.values(all).every(({ rank, at }) => typeof rank === "string" && at >= 0),
  PROFILE,
);

/** @type {Map<string, number>} Rooms that the server may still list, as they were by that time. */
const dismissed = new Map();

export const gamesChanged = new Emitter();
listed.changed.on(() => gamesChanged.emit());
unfinished.changed.on(() => gamesChanged.emit());

/** The player's id, which before `hello` is answered is that of the last visit. */
export const me = () => connection.greeting?.player ?? listed.get().player;

export const currentGames = () => arrange(listed.get().games, unfinished.get(), me());

/** @param {string} room */
export const isListed = (room) => listed.get().games.some((game) => game.room === room);

/** Ask the server. It rejects while there is no archive. @param {AbortSignal} signal */
export async function refreshGames(signal) {
  const { games } = await connection.request("games", { current: true }, signal).catch((error) => {
    if (error.failure?.reason === "no_archive") keep([]);
    throw error;
  });
  const before = listed.get().games;
  keep(games.filter(({ room, updated_at }) => updated_at > (dismissed.get(room) ?? 0)));
  // These were put away, or seen to their end, on another device.
  for (const { room } of before) if (!isListed(room)) forgetGame(room);
}

/** Leave a game out until something happens in it. @param {string} room */
export function dismiss(room) {
  dismissed.set(room, connection.now());
  forgetGame(room);
  if (isListed(room)) keep(listed.get().games.filter((game) => game.room !== room));
}

/** @param {GameSummary[]} games */
function keep(games) {
  listed.set({ player: me(), games });
}

function noteWhoThisIs() {
  const { player } = listed.get();
  if (connection.status !== "online" || player === me()) return;
  // A device that was removed or erased has no games, and a linked one lists them anew.
  if (player) {
    unfinished.set([]);
    standings.set({});
    forgetNameIfNew().catch(() => {});
  }
  keep([]);
}
connection.changed.on(noteWhoThisIs);
// `hello` may have been answered before this module came.
noteWhoThisIs();

gamesChanged.on(() => {
  if (!navigator.setAppBadge) return;
  const count = currentGames().filter(({ summary }) => summary && isDue(summary, me())).length;
  navigator.setAppBadge(count).catch(() => {});
});
