/** @import { Table } from "./table.js" */

import { t } from "../base/i18n.js";
import { navigate } from "../base/navigation.js";
import { shelf } from "../local/logs.js";
import { isOffline, networkChanged } from "../local/network.js";
import { sendAll } from "../local/outbox.js";
import { createLocally } from "../local/routing.js";
import { MOST_MOVES } from "../net/limits.js";
import { dismiss } from "../net/my-games.js";
import { toast } from "../ui/notices.js";
import { ask } from "./question.js";

/** When the network drops at a table that needs nobody else, offer this device. @param {Table} table */
export function goingOn(table) {
  const answers = [{ label: t("local.go_on"), run: () => moveHere(table) }];
  const question = { key: "going-on", text: t("local.dropped"), answers };
  networkChanged.on(() => table.redraw(), table.signal);
  ask(table, () => (isOffline() && mayMove(table) ? question : null));
}

/** A rated game and a tournament's are decided on the server alone. @param {Table} table */
function mayMove({ room: { seats, settings }, isPlaying, mySeats }) {
  const isAlone = seats.every(
    ({ kind, player }, seat) => mySeats.includes(seat) || (kind === "cpu" && !player),
  );
  return isPlaying && isAlone && !(settings.rated || settings.tournament || settings.public);
}

/** @param {Table} table */
async function moveHere({ room, layout, isSlow, signal }) {
  const { game, options, seats, settings, start, moves, position, ply } = room;
  const plan = {
    game,
    options,
    seats: seats.map(({ kind, level }) => (kind === "cpu" ? `cpu:${level}` : "me")),
    colors: seats.map(({ color }) => color),
    ...(moves.length > MOST_MOVES ? { position } : { position: start, moves }),
    clock: isSlow ? null : settings.clock,
    hints: settings.hints,
    cpu_pace_ms: settings.cpu_pace_ms,
    cover_after_ms: null,
  };
  const board = { layout, options, frames: [room.last] };
  const { reply, changes } = await createLocally(plan, signal, board);
  await shelf.setNote(reply.room, { discard: { room: room.room, ply } });
  dismiss(room.room);
  navigate(`/r/${reply.room}`);
  for (const change of changes) toast(change);
  // The network may have come back while Python started.
  sendAll();
}
