/** The small pictures of a result and a streak. */

/** @import { Progress } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { h, svg } from "../../ui/dom.js";
import { addDays, dateText } from "./calendar.js";

const STAR = "M12 2.5l2.9 6.1 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z";
const FLAME =
  "M12.5 2c1 5 7 7 7 13a7.5 7 0 0 1-15 0c0-2.5 1.5-5 3-6.5.5 2 1.5 3 2.5 3-1-4 .5-7.5 2.5-9.5z";
const WEEK = 7;

/** @param {string} name @param {string} d */
const picture = (name, d) =>
  svg("svg", { class: name, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/** @param {{misses: number, hints: number}} result */
export function starsFor({ misses, hints }) {
  const slips = misses + 2 * hints;
  return slips === 0 ? 3 : slips <= 2 ? 2 : 1;
}

/** @param {number} count */
export function stars(count) {
  const each = [0, 1, 2].map((place) => picture(place < count ? "star lit" : "star", STAR));
  const label = t("puzzles.stars", { count });
  return h("span", { class: "puzzle-stars", role: "img", "aria-label": label }, ...each);
}

/** @param {number} count The days in a row. */
export function streakMark(count) {
  const flame = picture(count ? "flame lit" : "flame", FLAME);
  return h(
    "span",
    { class: "puzzle-streak" },
    flame,
    t(count ? "puzzles.streak" : "puzzles.streak.none", { count }),
  );
}

/** The last seven days, each a link to its puzzle. @param {Progress} progress @param {string} today */
export function week({ days }, today) {
  const links = Array.from({ length: WEEK }, (_, place) => {
    const date = addDays(today, place + 1 - WEEK);
    const isSolved = days.some((day) => day.date === date);
    const label = t(isSolved ? "puzzles.day.solved" : "puzzles.daily.of", { date: dateText(date) });
    return h(
      "a",
      {
        href: `/#/puzzles/daily/${date}`,
        "aria-label": label,
        "aria-current": date === today && "date",
      },
      dateText(date, { weekday: "narrow" }),
      picture(isSolved ? "star lit" : "star", STAR),
    );
  });
  return h("div", { class: "puzzle-week" }, ...links);
}
