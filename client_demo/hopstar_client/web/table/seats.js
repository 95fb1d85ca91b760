/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { seatMark } from "../ui/colors.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { cpuName } from "../ui/names.js";
import { openSettings } from "../ui/settings.js";
import { loadSeating } from "./on-demand.js";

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
  const onclick = () => tapOn(table, seat)?.run();
  const edit = h("button", { class: "seat-edit", onclick }, icon("pencil"), icon("more"));
  const card = h(
    "li",
    { class: "seat", "data-color": color },
    seatMark(color),
    name,
    role,
    progress,
    place,
    table.slots.seat[seat],
    edit,
  );
  table.render(() => {
    const { frame, room, game, layout } = table;
    // A resignation gives a place without a new frame, so read the room once the board is idle.
    const taken = (table.board.playback.isIdle ? room.last : frame).finished[seat];
    const done = game.progress(frame, seat, layout);
    card.dataset.state = stateOf(table, seat);
    card.setAttribute("aria-current", String(table.turn === seat));
    setText(name, table.nameOf(seat));
    setText(role, roleOf(table, seat));
    const isPlaced = taken && room.seats.length > 1 && !room.seats[seat].forfeited;
    setText(place, isPlaced ? t(`place.${taken}`) : "");
    progress.hidden = done === null;
    progress.value = Math.floor(100 * (done ?? 0));
    progress.setAttribute("aria-label", t("table.progress", { name: table.nameOf(seat) }));
    const tap = tapOn(table, seat);
    edit.hidden = !tap;
    edit.classList.toggle("about", table.isAnother(seat));
    edit.setAttribute("aria-label", tap ? t(tap.label, { name: table.nameOf(seat) }) : "");
  });
  return card;
}

/** What a tap on a seat's card does, if anything. @param {Table} table @param {number} seat */
function tapOn(table, seat) {
  const { seats, status } = table.room;
  if (table.isYou(seat) && table.mayRename(seat))
    return { label: "table.rename", run: openSettings };
  if (table.isAnother(seat)) {
    const who = { player: seats[seat].player ?? "", name: table.nameOf(seat) };
    const run = async () => (await loadSeating(table))?.openAbout(table, who);
    return { label: "table.about", run };
  }
  // During play the host assigns seats from the menu.
  if (status !== "waiting" || !table.mayAssign(seat)) return null;
  const run = async () => (await loadSeating(table))?.openSeats(table, seat);
  return { label: "table.assign", run };
}

/** @param {Table} table @param {number} seat */
function stateOf(table, seat) {
  const { kind, resigned, player, offered } = table.room.seats[seat];
  const { presence } = table.feed;
  if (player?.startsWith("erased-")) return "erased";
  if (resigned) return "resigned";
  if (offered && table.room.status === "playing") return "offered";
  if (kind === "open" && player) return "kept";
  if (kind !== "person") return kind;
  if (table.isMine(seat)) return table.feed.source.status === "online" ? "here" : "away";
  if (presence?.covered.includes(seat)) return "covered";
  if (!presence || presence.connected.includes(seat) || isAtRematch(table, player)) return "here";
  return table.isSlow ? "slow" : "away";
}

/** @param {Table} table @param {string} [player] */
function isAtRematch({ rematch }, player) {
  return rematch?.presence?.connected.some((seat) => rematch.room?.seats[seat].player === player);
}

/** @param {Table} table @param {number} seat */
function roleOf(table, seat) {
  const { seats, status, host, clocks, settings } = table.room;
  const { level, bot, player } = seats[seat];
  const state = stateOf(table, seat);
  if (state === "cpu") return cpuName(level);
  const isTimedOut = state === "resigned" && clocks?.left_ms[seat] === 0;
  if (seats[seat].forfeited) return t("place.forfeit");
  if (state === "kept" && settings.tournament) return t("table.seat.called");
  const role = t(isTimedOut ? "table.seat.timeout" : `table.seat.${state}`);
  if (bot) return state === "here" ? t("table.seat.bot") : `${t("table.seat.bot")} · ${role}`;
  if (state !== "here") return role;
  if (table.isMine(seat)) return t(table.isYou(seat) ? "table.seat.you" : "table.seat.shared");
  return player === host && status === "waiting" && !settings.matched ? t("table.seat.host") : role;
}
