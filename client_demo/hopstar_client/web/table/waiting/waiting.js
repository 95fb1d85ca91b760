/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { nameClock } from "../../base/time-text.js";
import { savedChoices } from "../../games/choices.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith } from "../../ui/refusals.js";
import { match, round } from "./countdown.js";
import { linkCard } from "./invitation.js";
import { awaited, latecomers, namesOf } from "./latecomers.js";

const PANELS = { invitation, members, locked, challenge, match, round, answers, latecomers };

/**
 * The panel before the start: the invitation, countdown or awaited players.
 * @param {Table} table
 */
export function waiting(table) {
  /** @type {keyof typeof PANELS | null} */
  let shown = null;
  let life = new AbortController();
  table.signal.addEventListener("abort", () => life.abort());
  table.render(() => {
    const kind = kindOf(table);
    if (kind === shown) return;
    // The page was longer while it waited, and may be scrolled past the seats.
    if (!kind) scrollTo(0, 0);
    shown = kind;
    life.abort();
    life = new AbortController();
    const content = kind && PANELS[kind](table, life.signal);
    fill(table.slots.top, content && h("section", { class: "card stack" }, ...content));
  });
}

/** @param {Table} table */
function kindOf(table) {
  const { room, isHost, mySeats } = table;
  if (room.status !== "waiting") return awaited(table).length ? "latecomers" : null;
  if (room.settings.tournament) return room.starts_at && !table.isPaused ? "round" : null;
  if (room.starts_at) return mySeats.length ? "match" : null;
  if (!isHost && !mySeats.length) return table.hasSeat ? "challenge" : null;
  const isFree = room.seats.some(({ kind, player }) => kind === "open" && !player);
  if (!isFree) return "answers";
  return room.settings.locked ? "locked" : room.settings.club ? "members" : "invitation";
}

/** @param {Table} table @param {AbortSignal} signal */
function startButton(table, signal) {
  const start = () => table.request("start", { level: savedChoices(table.game).level });
  const attributes = { class: "button", onclick: busyWith(start) };
  const button = h("button", attributes, icon("cpu"), t("invite.start"));
  table.render(() => {
    button.hidden = !table.isHost && !table.isOrganiser;
  }, signal);
  return button;
}

/** @param {Table} table @param {AbortSignal} signal */
function invitation(table, signal) {
  return [
    h("h2", {}, t("invite.title")),
    linkCard(table),
    table.slots.waiting,
    startButton(table, signal),
  ];
}

/** A club's table needs no link. @param {Table} table @param {AbortSignal} signal */
function members(table, signal) {
  return [
    h("h2", {}, t("invite.members")),
    h("p", { class: "note" }, t("invite.members.note")),
    table.slots.waiting,
    startButton(table, signal),
  ];
}

/** @param {Table} table @param {AbortSignal} signal */
function locked(table, signal) {
  const onclick = busyWith(() => table.request("configure", { locked: false }));
  const unlock = h("button", { class: "button primary", onclick }, t("invite.unlock"));
  table.render(() => {
    unlock.hidden = !table.mayModerate;
  }, signal);
  return [h("h2", {}, t("room.locked")), unlock, startButton(table, signal)];
}

/** A seat is kept for this player. @param {Table} table */
function challenge(table) {
  const { seats, host, settings } = table.room;
  const asker = seats.findIndex(({ player }) => player === host);
  const decline = async () => {
    await table.request("leave");
    if (!table.signal.aborted) navigate(settings.club ? `/#/club/${settings.club}` : "/");
  };
  const words = asker < 0 ? t("rematch.kept") : t("challenge.asked", { name: table.nameOf(asker) });
  const pace = settings.clock ? nameClock(settings.clock) : table.isSlow && t("pace.slow");
  return [
    h("h2", {}, words),
    h("p", { class: "note" }, [t(`${table.game.id}.name`), pace].filter(Boolean).join(" · ")),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: busyWith(decline) }, t("offer.decline")),
      h(
        "button",
        { class: "button primary", onclick: busyWith(() => table.request("join")) },
        t("offer.accept"),
      ),
    ),
  ];
}

/**
 * Every open seat is kept for somebody: a player of the last game, or one who was challenged.
 * @param {Table} table @param {AbortSignal} signal
 */
function answers(table, signal) {
  const who = h("p", { class: "note" });
  table.render(() => {
    const { seats } = table.room;
    const kept = [...seats.keys()].filter((seat) => seats[seat].kind === "open");
    setText(who, t("rematch.waiting", { names: namesOf(table, kept) }));
  }, signal);
  return [h("h2", {}, t("challenge.sent")), who, table.slots.waiting, startButton(table, signal)];
}
