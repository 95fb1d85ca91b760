/** @import { Offer, RoomEvent } from "../net/protocol.js" */
/** @import { Question } from "./question.js" */
/** @import { Table } from "./table.js" */
import { hasString, t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { toast } from "../ui/notices.js";
import { addAction } from "./actions.js";
import { ask, showAboveDialogs } from "./question.js";

const KINDS = ["takeback", "draw"];
// Undo and Withdraw share a place, so a second tap would cancel the first, or take back more.
const REST_MS = 800;

/** Takebacks and draws: asking, answering, and what came of it. @param {Table} table */
export function offers(table) {
  const isAsking = () => table.mySeats.includes(table.room.offer?.seat ?? -1);
  let isResting = false;
  /** @param {Promise<unknown>} request */
  const restAfter = (request) => {
    isResting = true;
    table.redraw();
    const wake = () => {
      isResting = false;
      table.redraw();
    };
    return request.finally(() => setTimeout(wake, REST_MS));
  };
  const { tournament, rated } = table.room.settings;
  addAction(table, {
    icon: "undo",
    label: t("offer.takeback"),
    run: () => restAfter(propose(table, "takeback")),
    when: () => table.isPlaying && !isAsking() && !tournament && !rated,
    ready: () => hasMoved(table) && !table.room.offer && !isResting,
  });
  addAction(table, {
    icon: "close",
    label: t("offer.withdraw"),
    run: () => restAfter(table.request("answer", { offer: table.room.offer?.id, accept: false })),
    when: isAsking,
    ready: () => !isResting,
  });
  ask(table, () => question(table));
  showAboveDialogs(table, table.slots.questions);
  table.feed.events.on((event) => table.feed.catchingUp || report(table, event), table.signal);
}

/** @param {Table} table @param {"takeback" | "draw"} kind */
export const propose = (table, kind) => table.request("propose", { kind });

/** @param {Table} table */
export function canOfferDraw({ room, isPlaying }) {
  const isDuel = room.seats.length === 2 && room.seats.every(({ kind }) => kind === "person");
  return isPlaying && isDuel && !room.offer;
}

/**
 * Whether this browser has moved yet. Worked out from the seat order of the first round.
 * @param {Table} table
 */
function hasMoved({ room: { ply, seats, last }, mySeats }) {
  const movesSince = (/** @type {number} */ seat) =>
    ((last.seat ?? 0) - seat + seats.length) % seats.length;
  return mySeats.some((seat) => movesSince(seat) < ply);
}

/** @param {Table} table @param {Offer} offer */
const mustAnswer = (table, offer) => offer.waiting.some((seat) => table.mySeats.includes(seat));

/**
 * A question for those who must answer, and news for the rest.
 * @param {Table} table @param {Offer} offer
 */
function wording(table, offer) {
  const words = { name: table.nameOf(offer.seat), count: table.room.ply - offer.ply };
  if (!KINDS.includes(offer.kind)) return t("offer.other", words);
  const isNews = offer.kind === "takeback" && !mustAnswer(table, offer);
  return t(isNews ? "offer.takeback.told" : `offer.${offer.kind}.asked`, words);
}

/** @param {Table} table @returns {Question | null} */
function question(table) {
  const { offer } = table.room;
  if (!offer || !mustAnswer(table, offer)) return null;
  /** @param {string} label @param {boolean} accept */
  const answer = (label, accept) => ({
    label,
    run: () => table.request("answer", { offer: offer.id, accept }),
  });
  const answers = [answer(t("offer.decline"), false)];
  // Nobody should agree to what this page cannot describe.
  if (KINDS.includes(offer.kind)) answers.push(answer(t("offer.accept"), true));
  return { key: String(offer.id), text: wording(table, offer), answers };
}

/** @param {Table} table @param {RoomEvent} event */
function report(table, event) {
  const before = table.feed.previous?.offer;
  if (event.type === "undone") {
    const name = table.nameOf(event.seat);
    toast(t(table.isYou(event.seat) ? "offer.undone.you" : "offer.undone", { name }));
  }
  if (event.type !== "offered") return;
  const { offer, outcome } = event;
  if (!offer) {
    const key = `offer.${before?.kind}.${outcome}`;
    if (hasString(key)) toast(t(key));
  } else if (offer.id !== before?.id) {
    if (mustAnswer(table, offer)) playTune("call");
    else toast(table.isMine(offer.seat) ? t("offer.waiting") : wording(table, offer));
  }
}
