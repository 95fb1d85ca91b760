/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { announce, toast } from "../ui/notices.js";

/**
 * Says what happens: each move to screen readers, and the notable things to everyone.
 * @param {Table} table
 */
export function commentary(table) {
  const { feed, board, signal } = table;
  let { finished } = table.frame;

  board.playback.landed.on((frame) => {
    const { move, notices } = table.game.describe(
      frame,
      (seat) => table.nameOf(seat),
      table.layout,
    );
    announce(move);
    for (const notice of notices) toast(notice);
    for (const [seat, place] of frame.finished.entries()) {
      if (!place || finished[seat] || frame.turn === null || seat !== frame.seat) continue;
      if (table.room.seats[seat].resigned) continue;
      toast(t("table.finished", { name: table.nameOf(seat), place: t(`place.${place}`) }));
    }
    finished = frame.finished;
    if (table.turn === null || !table.isMyTurn) return;
    const isYou = table.isYou(table.turn);
    announce(t(isYou ? "table.your_turn" : "table.turn", { name: table.nameOf(table.turn) }));
    if (isYou && frame.seat !== table.turn) playTune("turn");
  }, signal);

  feed.events.on((event) => {
    const isHeld = (/** @type {typeof feed.room} */ room) => room?.seats.some(({ late }) => late);
    const mayBegin = event.type === "started" || (event.type === "seated" && isHeld(feed.previous));
    if (!mayBegin || isHeld(table.room) || feed.catchingUp) return;
    toast(t("table.started"));
    playTune("turn");
  }, signal);
}
