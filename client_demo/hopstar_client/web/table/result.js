/** @import { Outcome } from "../games/outcome.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { cause, isForfeit, verdict, winners } from "../games/outcome.js";
import { COLORS, seatMark } from "../ui/colors.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, clearToasts } from "../ui/notices.js";
import { addAction } from "./actions.js";

const CONFETTI = 28;

/** The places, over the board, once the last move has been shown. @param {Table} table */
export function result(table) {
  const card = h("section", { class: "result card stack", tabindex: -1, hidden: true });
  const feedback = h("div", { class: "result-feedback" });
  let wasOver = false;
  let sawPlay = false;
  let shownNames = "";
  const names = () => table.room.seats.map((_, seat) => table.nameOf(seat)).join();

  const open = () => {
    const close = () => {
      card.hidden = true;
      table.board.focus();
    };
    const outcome = outcomeOf(table);
    shownNames = names();
    fill(
      card,
      h(
        "button",
        { class: "quiet", "aria-label": t("result.close"), onclick: close },
        icon("close"),
      ),
      h("h2", {}, verdict(outcome, "result")),
      h("p", { class: "note" }, cause(outcome) || t("result.finished")),
      table.room.seats.length > 1 && podium(table),
      table.slots.ending,
      h("div", { class: "replay-links" }, ...replayLinks(table)),
      feedback,
    );
    card.hidden = false;
  };

  table.slots.overlay.append(card);
  const href = table.setupAddress;
  if (href) table.slots.ending.append(h("a", { class: "button", href }, t("result.new_game")));
  addAction(table, {
    icon: "flag",
    label: t("result.action"),
    run: open,
    when: () => table.isOver,
  });
  table.resultWanted.on(() => card.hidden && open(), table.signal);
  table.render(() => {
    sawPlay ||= !table.isOver;
    // A player who is deleted resigns first, and only then loses their name.
    if (!card.hidden && table.isOver && names() !== shownNames) open();
    if (table.isOver === wasOver) return;
    wasOver = table.isOver;
    card.hidden = true;
    if (!wasOver) return;
    open();
    if (!sawPlay) return;
    celebrate(table);
    if (table.hasSeat && !table.room.settings.tournament) askHowItWas(feedback);
  });
}

/** The result needs no apology if this cannot be fetched. @param {HTMLElement} container */
async function askHowItWas(container) {
  (await import("../ui/safety/feedback.js").catch(() => null))?.offerFeedback(container);
}

/** Links to the game so far, and to its review. @param {Table} table */
export function replayLinks({ room: { room, status, ply }, game }) {
  if (!ply) return [];
  return [
    h("a", { href: `/#/replay/${room}` }, icon("play"), t("result.replay")),
    status === "ended" &&
      game.reviewable &&
      h("a", { href: `/#/review/${room}` }, icon("chart"), t("result.review")),
  ];
}

/** @param {Table} table @returns {Outcome} */
function outcomeOf(table) {
  const { game, seats, places, reason, ply } = table.room;
  return {
    game,
    places: places ?? [],
    reason,
    ply,
    resigned: [...seats.keys()].filter((seat) => seats[seat].resigned),
    forfeited: [...seats.keys()].filter((seat) => seats[seat].forfeited),
    you: [...seats.keys()].find((seat) => table.isYou(seat)),
    nameOf: (seat) => table.nameOf(seat),
  };
}

/** @param {Table} table */
function podium(table) {
  const { seats } = table.room;
  const places = table.room.places ?? [];
  /** @param {number} seat */
  const placeOf = (seat) => (seats[seat].forfeited ? "forfeit" : places[seat]);
  const rows = [...seats.keys()]
    .sort((a, b) => places[a] - places[b])
    .map((seat) =>
      h(
        "li",
        { "data-place": placeOf(seat) },
        h("strong", {}, t(`place.${placeOf(seat)}`)),
        seatMark(table.colorOf(seat)),
        h("bdi", {}, table.nameOf(seat)),
        table.isYou(seat) && h("small", {}, t("table.seat.you")),
        !seats[seat].player && h("small", {}, "CPU"),
        seats[seat].bot && h("small", {}, t("table.seat.bot")),
      ),
    );
  return h("ol", { class: "podium" }, ...rows);
}

/** @param {Table} table */
function celebrate(table) {
  // The card says who went out, and the same in a toast would cover it.
  if (isForfeit(table.room.reason)) clearToasts();
  const outcome = outcomeOf(table);
  announce(verdict(outcome, "result"));
  playTune("finish");
  if (winners(outcome).some((seat) => table.isMine(seat))) throwConfetti(table.slots.overlay);
}

/** @param {HTMLElement} box */
export function throwConfetti(box) {
  for (let count = 0; count < CONFETTI; count++) {
    /** @type {HTMLElement} */
    const confetti = h("i", {
      class: "confetti",
      "data-color": COLORS[count % COLORS.length],
      onanimationend: () => confetti.remove(),
    });
    confetti.style.left = `${(100 * count) / CONFETTI}%`;
    confetti.style.animationDelay = `${Math.random()}s`;
    box.append(confetti);
  }
}
