/** Dates, each as `YYYY-MM-DD`, and the streak that they make. */

/** @import { DayResult, Progress } from "../../net/protocol.js" */

const DAY_MS = 86_400_000;

/** The date on this device's calendar at a moment. @param {number} time */
export function dateAt(time) {
  return new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {string} date @param {number} days */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** @param {string} text */
export const isDate = (text) =>
  /^[1-9]\d{3}-\d\d-\d\d$/.test(text) &&
  !Number.isNaN(Date.parse(text)) &&
  addDays(text, 0) === text;

/** @param {string} date @param {Intl.DateTimeFormatOptions} style */
export function dateText(date, style = { month: "short", day: "numeric" }) {
  const language = document.documentElement.lang;
  return new Date(date).toLocaleDateString(language, { ...style, timeZone: "UTC" });
}

/**
 * The progress as it will be once the server has heard of this day too.
 * @param {Progress} progress @param {DayResult} day
 * @returns {Progress}
 */
export function withDay(progress, day) {
  const last = progress.days[0]?.date ?? "";
  if (day.date <= last) return progress;
  const streak = addDays(day.date, -1) === last ? progress.streak + 1 : 1;
  const longest_streak = Math.max(streak, progress.longest_streak);
  return { ...progress, streak, longest_streak, days: [day, ...progress.days] };
}

/** A streak lasts until a whole day has been missed. @param {Progress} progress @param {string} today */
export function streakOn({ streak, days }, today) {
  return days.length && days[0].date >= addDays(today, -1) ? streak : 0;
}
