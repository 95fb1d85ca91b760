/** @import { Table } from "./table.js" */
import { t } from "../app/areas.js";
import { setTitle } from "../app/navigation.js";
import { busyWith } from "../app/refusals.js";
import { fill, h, setText } from "../ui/dom.js";
import { promptBar } from "../ui/prompt.js";
import { seatMark } from "../ui/token.js";

/**
 * Whose turn it is and what to do next, under the board and in the tab's title.
 * @param {Table} table
 */
export function status(table) {
  const mark = h("span", { class: "status-mark" });
  const words = h("span");
  const focus = () => table.stage.focus();
  const bar = promptBar(h("h2", {}, mark, words), focus);
  const join = h(
    "button",
    { class: "button primary", onclick: busyWith(() => table.request("join").then(focus)) },
    t("table.join"),
  );
  bar.element.append(join);
  table.slots.status.append(bar.element);

  table.render(() => {
    const { turn, room, isMyTurn } = table;
    const color = turn === null ? "" : table.colorOf(turn);
    if (bar.element.dataset.color !== color) fill(mark, color && seatMark(color));
    bar.element.dataset.color = color;
    bar.element.classList.toggle("mine", isMyTurn);
    join.hidden = !canJoin(table);
    setText(words, headline(table));
    bar.show(table.prompt, aside(table));
    setTitle(isMyTurn ? `● ${headline(table)}` : headline(table));
  });
}

/** @param {Table} table */
function canJoin(table) {
  const { seats, status } = table.room;
  const isFree = seats.some(
    ({ kind, player, offered }, seat) =>
      offered || (kind === "open" && (!player || table.isMine(seat))),
  );
  return isFree && status !== "ended" && !table.mySeats.length;
}

/** @param {Table} table */
function headline(table) {
  const { turn, room } = table;
  if (room.status === "waiting") return t(canJoin(table) ? "table.invited" : "table.waiting");
  if (turn === null) return t("table.over");
  if (room.seats.length === 1) return t("table.move", { count: room.ply + 1 });
  if (table.isMyTurn && table.isYou(turn)) return t("table.your_turn");
  return t("table.turn", { name: table.nameOf(turn) });
}

/** What is said while the board has nothing to say. @param {Table} table */
function aside(table) {
  const { room, turn, game } = table;
  if (room.status === "waiting") {
    const count = room.seats.filter(({ kind }) => kind === "open").length;
    return `${game.nameRules(room.options)} · ${t("table.open_seats", { count })}`;
  }
  if (turn === null) return t("table.moves", { count: room.ply });
  if (!table.mySeats.length) return t("table.watching");
  return table.isMyTurn ? "" : t("table.wait");
}
