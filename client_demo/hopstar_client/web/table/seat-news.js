/** @import { Room, RoomEvent } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */

import { unfinished } from "../base/bookmarks.js";
import { hasString, t } from "../base/i18n.js";
import { toast } from "../ui/notices.js";
import { messageBar } from "./question.js";
import { describeSettings } from "./settings-text.js";

/** Tells who came and went, who is the host, and what the host changed. @param {Table} table */
export function seatNews(table) {
  const { feed, signal } = table;
  const tell = messageBar(table, t("table.ok"));
  let [wasHost, wasSeated] = [table.isHost, table.hasSeat];

  const isBookmarked = unfinished.get().some(({ room }) => room === table.room.room);
  if (isBookmarked && !table.hasSeat) tell(t("table.lost.unknown"));

  feed.events.on((event) => {
    const before = feed.previous ?? table.room;
    const change = event.type === "seated" ? event.change : "unknown";
    // A quick match that fills up drops a player who is away, as if they had left.
    const lost = `table.lost.${change === "left" && feed.catchingUp ? "unknown" : change}`;
    table.wasRemoved ||= change === "removed" && wasSeated && !table.hasSeat;
    if (table.hasSeat) tell("");
    else if (wasSeated && hasString(lost)) tell(t(lost));
    if (!feed.catchingUp) for (const text of news(table, event, before)) toast(text);
    const isPromoted = table.isHost && !wasHost && change !== "handed_over";
    if (isPromoted && !table.room.settings.matched) toast(t("table.host"));
    [wasHost, wasSeated] = [table.isHost, table.hasSeat];
  }, signal);
}

/** @param {Table} table @param {RoomEvent} event @param {Room} before @returns {string[]} */
function news(table, event, before) {
  if (event.type === "configured" && !table.isHost) {
    const known = describeSettings(before);
    return describeSettings(table.room).filter((text) => !known.includes(text));
  }
  if (event.type !== "seated" || event.seat === null) return [];
  const { seat, change } = event;
  const [was, is] = [before.seats[seat], event.seats[seat]];
  if (is.offered && !was.offered) {
    return table.isHost ? [] : [t("table.change.offered", { name: table.nameOf(seat) })];
  }
  if (change === "timeout" || change === "forfeit") {
    return [
      t(`result.${change}.${table.isYou(seat) ? "you" : "named"}`, { name: table.nameOf(seat) }),
    ];
  }
  const hasGone = change === "left" || change === "removed";
  const room = hasGone ? before : table.room;
  // Whoever removed them has been told already.
  if (change === "removed" && table.isHost) return [];
  const key =
    change === "left" && was.kind === "open" ? "rematch.declined" : `table.change.${change}`;
  const isOwnDoing = table.isMine(seat, room) && (hasGone || table.isYou(seat));
  return hasString(key) && !isOwnDoing ? [t(key, { name: table.nameOf(seat, room) })] : [];
}
