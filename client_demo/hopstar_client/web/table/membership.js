/** @import { GameSummary } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */

import { forgetGame, rememberGame } from "../base/bookmarks.js";
import { dismiss } from "../net/my-games.js";
import { connection, playerName } from "../net/session.js";
import { attempt } from "../ui/refusals.js";
import { reportOn } from "../ui/report.js";

/**
 * Keeps the seat's name, the "Continue" list and problem reports in step with the room.
 * @param {Table} table
 */
export function membership(table) {
  reportOn(() => table.room, table.signal);

  const bookmark = () => {
    const { room, game, status, seats, ply } = table.room;
    const [seat] = table.mySeats;
    if (status === "ended" || !table.hasSeat) return dismiss(room);
    if (seat === undefined) return forgetGame(room);
    const others = seats.filter((other) => other.player !== seats[seat].player);
    const company = others.some(({ kind }) => kind !== "cpu") ? "friends" : "cpu";
    const mode = table.mySeats.length > 1 ? "device" : seats.length > 1 ? company : "puzzle";
    rememberGame({
      room,
      game,
      mode,
      ply,
      colors: seats.map((_, seat) => table.colorOf(seat)),
      at: Date.now(),
      summary: summarise(table),
    });
  };
  bookmark();
  table.feed.events.on(bookmark, table.signal);

  const rename = () => {
    const isOutdated = table.room.seats.some(
      ({ name = "" }, seat) => table.mayRename(seat) && name !== playerName.get(),
    );
    if (isOutdated) attempt(table.request("join"));
  };
  rename();
  playerName.changed.on(rename, table.signal);
}

/** The room as the server's list of games would give it. @param {Table} table @returns {GameSummary} */
function summarise({ room: state, mySeats }) {
  const { room, game, options, status, seats, ply, turn, position, places, reason, clocks } = state;
  return {
    ...{ room, game, options, status, seats, ply, turn, position, places, reason },
    pace: state.settings.pace ?? "live",
    my_turn: status === "playing" && mySeats.includes(turn ?? -1),
    deadline: clocks?.since && turn !== null ? clocks.since + clocks.left_ms[turn] : null,
    updated_at: Math.round(connection.now()),
  };
}
