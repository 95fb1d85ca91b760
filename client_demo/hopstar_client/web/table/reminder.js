/** @import { Room } from "../net/protocol.js" */
import { t } from "../base/i18n.js";
import { flagTitle } from "../base/navigation.js";
import { playTune } from "../base/sound.js";
import { Feed } from "../net/feed.js";
import { me } from "../net/my-games.js";
import { connection } from "../net/session.js";
import { h, setText } from "../ui/dom.js";
import { clock } from "./clocks.js";
import { isSearching } from "./search.js";

/** The news that waits for the person, with the tune that calls them. */
const CALLS = /** @type {const} */ ({
  "table.your_turn": "turn",
  "reminder.offer": "call",
  "reminder.rematch": "call",
});

/**
 * The bar on a page reached from the table: what is happening there, and the way back.
 * @param {Feed} feed @param {AbortSignal} signal
 * @param {boolean} isAboutTheRoom The page has its own way back, so only news is worth the space.
 */
export function reminder(feed, signal, isAboutTheRoom) {
  const news = h("strong", { role: "status" });
  const time = h("span");
  const back = h("a", { class: "button", href: `/r/${feed.code}` }, t("reminder.back"));
  const bar = h("aside", { class: "reminder", hidden: true }, news, time, back);
  /** @type {Feed | null} */
  let rematch = null;
  /** @type {Map<number, ReturnType<typeof clock>>} */
  const clocks = new Map();
  let shown = "";

  /** The clock of the seat to move, if it is the person's. @param {Room} room */
  const drawClock = ({ turn, seats, settings }) => {
    if (turn === null || !settings.clock || !isMine(seats[turn])) return time.replaceChildren();
    const own = clocks.get(turn) ?? clock(feed, turn, () => t("table.seat.you"), signal);
    clocks.set(turn, own);
    own.draw();
    time.replaceChildren(own.face);
  };

  const draw = () => {
    const { room } = feed;
    // Between a takeback and its snapshot the room has no mark, and no turn.
    if (!room?.mark) return;
    const isSeated = room.seats.some(isMine);
    if (room.rematch && isSeated && !rematch) {
      rematch = new Feed(connection, room.rematch, signal);
      rematch.events.on(draw, signal);
    }
    drawClock(room);
    const next = rematch?.room ?? null;
    // Whoever asked for a rematch counts as present at it from here, so their game is now that one.
    const current = next?.status === "playing" && next.seats.some(isMine) ? next : room;
    back.setAttribute("href", `/r/${current.room}`);
    const key = isSearching(feed) ? "table.match" : newsOf(current, next);
    const tune = CALLS[/** @type {keyof typeof CALLS} */ (key)];
    if (tune && shown && key !== shown) playTune(tune);
    shown = key;
    setText(news, t(key));
    flagTitle(tune ? t(key) : "");
    bar.classList.toggle("calling", Boolean(tune));
    back.classList.toggle("primary", Boolean(tune));
    // A club's and a tournament's pages are where their people go once they have done here.
    const isDispensable = isAboutTheRoom || Boolean(room.settings.club || room.settings.tournament);
    bar.hidden = isDispensable && !tune && (current.status === "ended" || !isSeated);
  };

  const remove = () => {
    bar.remove();
    flagTitle("");
  };
  feed.events.on(draw, signal);
  feed.closed.on(remove, signal);
  signal.addEventListener("abort", remove);
  document.querySelector("body > header")?.after(bar);
  draw();
}

/** @param {Room["seats"][number]} seat */
const isMine = ({ player }) => Boolean(player) && player === me();

/** @param {Room} room @param {Room | null} rematch */
function newsOf({ status, seats, turn, offer, settings }, rematch) {
  if (settings.paused && status !== "ended") return "table.paused";
  if (status === "waiting") return "table.waiting";
  if (status === "ended") {
    const isAsked = rematch?.seats.some((seat) => isMine(seat) && seat.kind === "open");
    return isAsked ? "reminder.rematch" : "table.over";
  }
  const plays = (/** @type {number} */ seat) =>
    isMine(seats[seat]) && seats[seat].kind === "person";
  if (offer?.waiting.some(plays)) return "reminder.offer";
  return turn !== null && plays(turn) ? "table.your_turn" : "reminder.playing";
}
