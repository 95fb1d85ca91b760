/** @import { Rating, RatingChange } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { h } from "../dom.js";
import { levelName } from "../names.js";

export const POINTS_A_RANK = 100;

/** A question mark says that it is provisional. @param {Rating} rating */
export function rankOf({ rank, provisional }) {
  return provisional ? t("rating.provisional", { rank: levelName(rank) }) : levelName(rank);
}

/** The points that a game won or lost, with their sign. @param {RatingChange} change */
export function gain({ before, after }) {
  const count = after.points - before.points;
  const sign = ["−", "±", "+"][Math.sign(count) + 1];
  return h("b", { class: "rating-gain", "data-sign": Math.sign(count) }, sign + Math.abs(count));
}

/** A bar of the way to the next rank. @param {Rating} rating */
export function progressBar({ progress, next }) {
  const label = next ? t("rating.towards", { rank: levelName(next) }) : t("rating.top");
  return h("progress", { class: "rating-bar", value: progress, "aria-label": label });
}

/** @param {Rating} rating */
export function pointsToGo({ points, next }) {
  const count = POINTS_A_RANK - (points % POINTS_A_RANK);
  return next ? t("rating.to_go", { count, rank: levelName(next) }) : t("rating.top");
}
