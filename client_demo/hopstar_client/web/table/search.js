/**
 * Quick match's search. It starts a timed game by itself, so it must not outlast the person's stay.
 *
 * @import { Feed } from "../net/feed.js"
 * @import { Options } from "../net/protocol.js"
 */
import { forgetGame } from "../base/bookmarks.js";
import { Refusal } from "../net/connection.js";
import { unwatch } from "../net/feed.js";
import { connection } from "../net/session.js";

/** @type {string | null} The room of the last search, which may not have been seen yet. */
let found = null;

/**
 * Ask for a quick match. It is cancelled if the person leaves before the answer.
 * @param {{game: string, options: Options, rated: boolean}} wanted @param {AbortSignal} signal
 */
export async function search(wanted, signal) {
  // The answer is needed to cancel. Without a socket, the server drops the player by itself.
  const asking = new AbortController();
  const giveUp = () => signal.aborted && connection.status !== "online" && asking.abort();
  signal.addEventListener("abort", giveUp);
  connection.changed.on(giveUp, asking.signal);
  try {
    const { room } = await connection.request("match", wanted, asking.signal);
    found = room;
    if (signal.aborted) await cancelSearch(room);
    signal.throwIfAborted();
    return room;
  } finally {
    asking.abort();
  }
}

/** Whether the person waits for a quick match there. @param {Feed} feed */
export function isSearching({ code, room }) {
  if (!room) return code === found;
  const isSeated = room.seats.some(({ player }) => player === connection.greeting?.player);
  return isSeated && room.status === "waiting" && Boolean(room.settings.matched && room.starts_at);
}

/** Give up the seat, even if the game began while this was on its way. @param {string} room */
export async function cancelSearch(room) {
  found = null;
  forgetGame(room);
  try {
    await connection.request("leave", { room });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.failure.reason === "already_started") await connection.request("resign", { room });
  } finally {
    unwatch(connection, room);
  }
}
