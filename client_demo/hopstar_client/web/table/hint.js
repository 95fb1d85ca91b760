/** @import { Move } from "../games/game.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { connection } from "../net/session.js";
import { announce } from "../ui/notices.js";
import { addAction } from "./actions.js";

/** A good move from the coach, drawn on the board. @param {Table} table */
export function hint(table) {
  let turn = "";
  let asking = new AbortController();
  /** @type {Move | null} Kept for the turn, so that looking again costs none of the quota. */
  let known = null;

  const show = async () => {
    const { room } = table.room;
    known ??= await connection.request("hint", { room }, asking.signal);
    const move = table.game.advise(known, table.frame, table.layout);
    table.board.suggest(known, move);
    announce(t("hint.said", { move }));
  };
  addAction(table, {
    icon: "bulb",
    label: t("hint.action"),
    run: show,
    when: () => table.isPlaying && areHintsOn(table),
    ready: () => table.board.turnDue !== "",
  });
  table.render(() => {
    if (turn === table.board.turnDue) return;
    turn = table.board.turnDue;
    known = null;
    asking.abort();
    asking = new AbortController();
  });
  table.signal.addEventListener("abort", () => asking.abort());
}

/** @param {Table} table */
function areHintsOn({ room: { seats, settings } }) {
  if (settings.tournament || settings.rated) return false;
  return settings.hints || seats.filter(({ kind }) => kind === "person").length === 1;
}
