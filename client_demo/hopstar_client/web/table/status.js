/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { setTitle } from "../base/navigation.js";
import { nameClock } from "../base/time-text.js";
import { promptBar } from "../games/prompt.js";
import { seatMark } from "../ui/colors.js";
import { fill, h, setText } from "../ui/dom.js";
import { busyWith } from "../ui/refusals.js";
import { isPaused } from "./clocks.js";

/**
 * Whose turn it is and what to do next, under the board and in the tab's title.
 * @param {Table} table
 */
export function status(table) {
  const mark = h("span", { class: "status-mark" });
  const words = h("span");
  const focus = () => table.board.focus();
  const bar = promptBar(h("h2", {}, mark, words), focus);
  const join = h(
    "button",
    { class: "button primary", onclick: busyWith(() => table.request("join").then(focus)) },
    t("table.join"),
  );
  const { rated } = table.room.settings;
  const kind = h("small", { "data-rated": rated }, t(rated ? "table.rated" : "table.unrated"));
  bar.element.append(join);
  table.slots.status.append(kind, bar.element);

  table.render(() => {
    const { turn } = table;
    const isMyTurn = table.isMyTurn && !table.isPaused;
    const color = turn === null ? "" : table.colorOf(turn);
    if (bar.element.dataset.color !== color) fill(mark, color && seatMark(color));
    bar.element.dataset.color = color;
    bar.element.classList.toggle("mine", isMyTurn);
    kind.hidden = table.isOver || table.room.seats.length < 2;
    join.hidden = !canJoin(table);
    setText(words, headline(table));
    bar.show(table.prompt, aside(table));
    setTitle(isMyTurn ? `● ${headline(table)}` : headline(table));
  });
}

/** @param {Table} table */
function canJoin(table) {
  const { seats, status, last } = table.room;
  if (table.hasSeat) return status === "waiting" && !table.mySeats.length;
  const isFree = seats.some(
    ({ kind, player, offered }, seat) =>
      (offered && !last.finished[seat]) || (kind === "open" && !player),
  );
  return isFree && status !== "ended" && !table.wasRemoved;
}

/** @param {Table} table */
function headline(table) {
  const { turn, room } = table;
  if (table.isPaused) return t("table.paused");
  const isInvited = canJoin(table) && !room.settings.tournament;
  if (room.status === "waiting") return t(isInvited ? "table.invited" : "table.waiting");
  if (turn === null) return t("table.over");
  if (room.seats.length === 1) return t("table.move", { count: room.ply + 1 });
  if (table.isMyTurn && table.isYou(turn)) return t("table.your_turn");
  return t("table.turn", { name: table.nameOf(turn) });
}

/** The text to show when the board has no prompt. @param {Table} table */
function aside(table) {
  const { room, turn, game } = table;
  if (table.isPaused) return "";
  if (table.isLocal && table.feed.catchingUp) return t("local.starting");
  if (room.status === "waiting") {
    const count = room.seats.filter(({ kind }) => kind === "open").length;
    const clock = room.settings.clock && nameClock(room.settings.clock);
    const pace = clock ?? (table.isSlow && t("pace.slow"));
    const facts = [game.nameRules(room.options), pace, t("table.open_seats", { count })];
    return facts.filter(Boolean).join(" · ");
  }
  if (turn === null) return t("table.moves", { count: room.ply });
  if (isAwaited(table, turn)) return t("cover.waiting", { name: table.nameOf(turn) });
  if (isPaused(table.feed)) return t("clock.pause");
  if (canJoin(table)) return t("table.latecomer");
  if (table.feed.presence?.covered.includes(turn)) {
    return t("cover.began", { name: table.nameOf(turn) });
  }
  if (!table.mySeats.length) return t("table.watching");
  if (table.mySeats.includes(room.offer?.seat ?? -1)) return t("offer.waiting");
  if (table.isMyTurn) return "";
  if (!table.isSlow) return t("table.wait");
  return room.clocks && room.seats[turn].late
    ? t("table.wait.unseen", { name: table.nameOf(turn) })
    : t("table.wait.slow");
}

/** Whether a CPU has covered all the turns that it may. @param {Table} table @param {number} seat */
function isAwaited({ room, feed: { presence }, mySeats }, seat) {
  if (!presence || !room.settings.cover_turns || mySeats.includes(seat)) return false;
  const isLeft = !presence.connected.includes(seat) && !presence.covered.includes(seat);
  // Its last covered move was at most a round ago.
  const wasCovered = room.covered.some((ply) => ply >= room.ply - room.seats.length);
  return room.seats[seat].kind === "person" && isLeft && wasCovered;
}
