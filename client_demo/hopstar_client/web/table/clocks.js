/** @import { Feed } from "../net/feed.js" */
/** @import { Room } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { readClock, roughly } from "../base/time-text.js";
import { me } from "../net/my-games.js";
import { connection } from "../net/session.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

const TICK_MS = 100;

/** Each person's time, on their seat. @param {Table} table */
export function clocks(table) {
  if (!table.room.settings.clock) return;
  // The page was busy when `hello` was answered, so ping for a better estimate of the server's
  // time.
  connection.wake();
  for (const [seat, slot] of table.slots.seat.entries()) {
    const { face, draw } = clock(table.feed, seat, () => table.nameOf(seat), table.signal);
    slot.append(face);
    table.render(draw);
  }
}

/** Whether the server has stopped the clock of the person to move. @param {Feed} feed */
export function isPaused(feed) {
  const { clocks, turn, seats, settings } = /** @type {Room} */ (feed.room);
  // Over days, a clock that has yet to start or stands still for some seconds is no news.
  if (settings.pace === "slow") return false;
  if (!clocks || turn === null || seats[turn].kind !== "person") return false;
  return clocks.since === null || feed.pausedAt !== undefined;
}

/**
 * A seat's clock, which ticks by itself and warns its player when time is short.
 * @param {Feed} feed @param {number} seat @param {() => string} nameOf @param {AbortSignal} signal
 */
export function clock(feed, seat, nameOf, signal) {
  const room = () => /** @type {Room} */ (feed.room);
  const control = room().settings.clock ?? {};
  const allowed = control.per_move_ms ?? control.total_ms ?? 0;
  const isSlow = room().settings.pace === "slow";
  const low = Math.min(Math.max(allowed / 10, 10_000), isSlow ? Infinity : 60_000, allowed / 3);
  const digits = h("span");
  const face = h(
    "span",
    { class: isSlow ? "clock days" : "clock", role: "timer" },
    icon("pause"),
    digits,
  );
  let wasWarned = false;

  const draw = () => {
    const { clocks, turn, seats, status } = room();
    const since = turn === seat ? (clocks?.since ?? null) : null;
    const spent = since === null ? 0 : Math.max(0, (feed.pausedAt ?? feed.source.now()) - since);
    const left = Math.max(0, (clocks?.left_ms[seat] ?? allowed) - spent);
    const unpaused = since === null ? "stopped" : "running";
    const state = turn === seat && isPaused(feed) ? "paused" : unpaused;
    const label = t(state === "paused" ? "clock.paused" : "clock.of", { name: nameOf() });
    const isOver = status === "ended" && Boolean(control.per_move_ms);
    face.toggleAttribute("hidden", seats[seat].kind === "cpu" || isOver);
    face.classList.toggle("low", left <= low);
    if (face.dataset.state !== state) face.dataset.state = state;
    if (face.getAttribute("aria-label") !== label) face.setAttribute("aria-label", label);
    setText(digits, readClock(left));

    if (left > low) wasWarned = false;
    else if (!wasWarned && state === "running" && seats[seat].player === me()) {
      wasWarned = true;
      playTune("hurry");
      const words = { count: Math.ceil(left / 1000), time: roughly(left) };
      announce(t(isSlow ? "clock.low.slow" : "clock.low", words));
    }
  };
  const ticker = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return { face, draw };
}
