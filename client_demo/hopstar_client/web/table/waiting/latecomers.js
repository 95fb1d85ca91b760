/** A game that started while somebody was away is held until everybody is there. */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith } from "../../ui/refusals.js";

/** @param {Table} table @param {number[]} seats */
export const namesOf = (table, seats) =>
  new Intl.ListFormat(document.documentElement.lang).format(
    seats.map((seat) => table.nameOf(seat)),
  );

/** The seats that a held game is waiting for. @param {Table} table */
export function awaited(table) {
  const { seats, status } = table.room;
  const { presence } = table.feed;
  if (status !== "playing" || table.isSlow || !presence || !seats.some(({ late }) => late))
    return [];
  return [...seats.keys()].filter(
    (seat) =>
      seats[seat].kind === "person" && !table.isMine(seat) && !presence.connected.includes(seat),
  );
}

/** Whom the table waits for, and the ways on. @param {Table} table @param {AbortSignal} signal */
export function latecomers(table, signal) {
  const [who, note] = [h("h2"), h("p", { class: "note" })];
  const onclick = busyWith(async () => {
    for (const seat of awaited(table)) await table.request("assign", { seat, to: "open" });
  });
  const replace = h("button", { class: "button", onclick }, icon("cpu"), t("late.cpu"));
  const leave = h("a", { class: "button", href: table.setupAddress }, t("result.new_game"));
  table.render(() => {
    const { seats, host, settings } = table.room;
    const away = awaited(table);
    setText(who, t("late.title", { names: namesOf(table, away) }));
    // An absent host is replaced after a minute, and the new one can give their seat to a CPU.
    const isHostAway =
      !settings.matched && !settings.club && away.some((seat) => seats[seat].player === host);
    const outlook = t(settings.clock ? "late.clock" : "late.no_clock");
    setText(note, isHostAway && table.isPlaying ? t("late.host", { outlook }) : outlook);
    replace.hidden = !table.mayModerate;
    leave.hidden = !table.isPlaying || !replace.hidden || !table.setupAddress;
  }, signal);
  return [who, note, replace, leave];
}
