/** @import { TimeControl } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { readClock } from "../base/time-text.js";
import { connection } from "../net/session.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

const TICK_MS = 100;

/** Each person's time, on their seat. @param {Table} table */
export function clocks(table) {
  const control = table.room.settings.clock;
  if (!control) return;
  // The page was busy when `hello` was answered, so ping for a better estimate of the server's
  // time.
  connection.wake();
  const draws = table.room.seats.map((_, seat) => clock(table, seat, control));
  const draw = () => {
    for (const one of draws) one();
  };
  table.render(draw);
  const ticker = setInterval(draw, TICK_MS);
  table.signal.addEventListener("abort", () => clearInterval(ticker));
}

/** Whether the server has stopped the clock of the person to move. @param {Table} table */
export function isPaused({ room: { clocks, turn, seats } }) {
  return clocks?.since === null && turn !== null && seats[turn].kind === "person";
}

/** @param {Table} table @param {number} seat @param {TimeControl} control */
function clock(table, seat, control) {
  const allowed = control.per_move_ms ?? control.total_ms ?? 0;
  const low = Math.min(Math.max(allowed / 10, 10_000), 60_000, allowed / 3);
  const digits = h("span");
  const face = h("span", { class: "clock", role: "timer" }, icon("pause"), digits);
  table.slots.seat[seat].append(face);
  let wasWarned = false;

  return () => {
    const { clocks, turn, seats, status } = table.room;
    const since = turn === seat ? (clocks?.since ?? null) : null;
    const spent = since === null ? 0 : Math.max(0, connection.now() - since);
    const left = Math.max(0, (clocks?.left_ms[seat] ?? allowed) - spent);
    const stopped = turn === seat && isPaused(table) ? "paused" : "stopped";
    const state = since === null ? stopped : "running";
    const label = t(state === "paused" ? "clock.paused" : "clock.of", { name: table.nameOf(seat) });
    const isOver = status === "ended" && Boolean(control.per_move_ms);
    face.toggleAttribute("hidden", seats[seat].kind === "cpu" || isOver);
    face.classList.toggle("low", left <= low);
    if (face.dataset.state !== state) face.dataset.state = state;
    if (face.getAttribute("aria-label") !== label) face.setAttribute("aria-label", label);
    setText(digits, readClock(left));

    if (left > low) wasWarned = false;
    else if (!wasWarned && state === "running" && table.isMine(seat)) {
      wasWarned = true;
      playTune("hurry");
      announce(t("clock.low", { count: Math.ceil(left / 1000) }));
    }
  };
}
