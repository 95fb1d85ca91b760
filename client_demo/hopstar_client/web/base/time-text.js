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
  const days = Math.floor(hours / 24);
  if (days && seconds % 86_400 === 0) return t("time.days", { count: days });
  if (days >= 2)
    return t(hours % 24 ? "time.days_hours" : "time.days", { count: days, hours: hours % 24 });
  if (hours >= 10) return t("time.hours", { count: hours });
  const [first, ...rest] = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** A time that is left, for a list that does not tick. @param {number} ms */
export function roughly(ms) {
  if (ms >= 2 * UNITS.days) return t("time.days", { count: Math.floor(ms / UNITS.days) });
  if (ms >= UNITS.hours) return t("time.hours", { count: Math.floor(ms / UNITS.hours) });
  return t("time.minutes", { count: Math.max(0, Math.ceil(ms / UNITS.minutes)) });
}

/** A day, with its year if that is not this one. @param {number} at */
export function nameDay(at) {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(document.documentElement.lang, {
    year,
    month: "short",
    day: "numeric",
  });
}
