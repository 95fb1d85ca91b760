/**
 * The room at which this tab sits. It is watched from the table and from every page reached from
 * there, so the server counts the person as present. The tab's history entry names it, which
 * carries it to the next page, over a reload, and back and forward.
 */
import { Feed, isForGood } from "../net/feed.js";
import { dismiss } from "../net/my-games.js";
import { connection } from "../net/session.js";
import { attempt } from "../ui/refusals.js";
import { cancelSearch, isSearching } from "./search.js";

/** @type {{feed: Feed, life: AbortController} | null} */
let sitting = null;

/** The room that this page was reached from. @returns {string | null} */
export const inheritedRoom = () => history.state?.table ?? null;

/** Watch this room and no other, or with null, get up. @param {string | null} code */
export function sitAt(code) {
  if (code !== inheritedRoom()) history.replaceState({ ...history.state, table: code }, "");
  if (sitting && sitting.feed.code !== code) {
    const { feed, life } = sitting;
    if (isSearching(feed)) attempt(cancelSearch(feed.code));
    life.abort();
  }
  connection.room = code;
  if (code && !sitting) {
    const life = new AbortController();
    const feed = new Feed(connection, code, life.signal);
    sitting = { feed, life };
    feed.closed.on((failure) => {
      if (isForGood(failure)) dismiss(code);
      sitAt(null);
    }, life.signal);
    // A room costs less on one node. Spectators stay, as they might not be let in again.
    feed.notices.on((notice) => {
      const isSeated = feed.room?.seats.some(
        ({ player }) => player === connection.greeting?.player,
      );
      if (notice.type === "presence" && notice.spread && isSeated) connection.switchSocket();
    }, life.signal);
    life.signal.addEventListener("abort", () => {
      sitting = null;
    });
  }
  return sitting?.feed ?? null;
}
