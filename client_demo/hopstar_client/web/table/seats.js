/** @import { Table } from "./table.js" */
import { t } from "../app/areas.js";
import { connection } from "../app/session.js";
import { openSettings } from "../app/settings.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatMark } from "../ui/token.js";

/**
 * A card for each seat: who, whether they are there, and how far they have come.
 * @param {Table} table
 */
export function seats(table) {
  table.slots.seats.dataset.count = String(table.room.seats.length);
  fill(table.slots.seats, ...table.room.seats.map((_, seat) => seatCard(table, seat)));
}

/** @param {Table} table @param {number} seat */
function seatCard(table, seat) {
  const color = table.colorOf(seat);
  const name = h("bdi", { class: "seat-name" });
  const role = h("span", { class: "seat-role" });
  const place = h("span", { class: "seat-place" });
  const progress = h("progress", { max: 100 });
  const rename = h(
    "button",
    { class: "seat-rename", "aria-label": t("table.rename"), onclick: openSettings },
    icon("pencil"),
  );
  const card = h(
    "li",
    { class: "seat", "data-color": color },
    seatMark(color),
    name,
    role,
    progress,
    place,
    table.slots.seat[seat],
    rename,
  );
  table.render(() => {
    const { frame, room, game, layout } = table;
    // A resignation gives a place without a move.
    const taken = (table.stage.playback.isIdle ? room.last : frame).finished[seat];
    const done = game.progress(frame, seat, layout);
    card.dataset.state = stateOf(table, seat);
    card.setAttribute("aria-current", String(table.turn === seat));
    setText(name, table.nameOf(seat));
    setText(role, roleOf(table, seat));
    setText(place, taken && room.seats.length > 1 ? t(`place.${taken}`) : "");
    progress.hidden = done === null;
    progress.value = Math.floor(100 * (done ?? 0));
    progress.setAttribute("aria-label", t("table.progress", { name: table.nameOf(seat) }));
    rename.hidden = !table.isYou(seat) || !table.mySeats.includes(seat);
  });
  return card;
}

/** @param {Table} table @param {number} seat */
function stateOf(table, seat) {
  const { kind, resigned } = table.room.seats[seat];
  const { presence } = table.feed;
  if (resigned) return "resigned";
  if (kind !== "person") return kind;
  if (table.isMine(seat)) return connection.status === "online" ? "here" : "away";
  return !presence || presence.connected.includes(seat) ? "here" : "away";
}

/** @param {Table} table @param {number} seat */
function roleOf(table, seat) {
  const state = stateOf(table, seat);
  if (state === "cpu")
    return t("table.seat.cpu", { level: t(`level.${table.room.seats[seat].level}`) });
  if (state !== "here" || !table.isMine(seat)) return t(`table.seat.${state}`);
  return t(table.isYou(seat) ? "table.seat.you" : "table.seat.shared");
}
