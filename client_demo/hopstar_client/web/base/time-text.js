/** @import { TimeControl } from "../net/protocol.js" */
import { t } from "./i18n.js";

const UNITS = { days: 86_400_000, hours: 3_600_000, minutes: 60_000 };

/** A length of time in the largest unit that gives it exactly. @param {number} ms */
export function nameDuration(ms) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => ms && ms % size === 0) ?? [];
  return t(`time.${unit ?? "seconds"}`, { count: ms / (size ?? 1000) });
}

/** @param {TimeControl} control */
export function nameClock({ per_move_ms, total_ms = 0, increment_ms }) {
  if (per_move_ms) return t("time.per_move", { time: nameDuration(per_move_ms) });
  const time = nameDuration(total_ms);
  return increment_ms ? t("time.increment", { time, more: nameDuration(increment_ms) }) : time;
}

/** What a clock's face shows. It reads zero only once the time is up. @param {number} ms */
export function readClock(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return t("time.days", { count: Math.floor(hours / 24) });
  if (hours >= 10) return t("time.hours", { count: hours });
  const [first, ...rest] = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
