/** @import { KindOfPiece } from "../../games/game.js" */
/** @import { Lesson } from "../../net/protocol.js" */
/** @import { Words } from "../../replay/caption.js" */
/** @import { Timeline } from "../../replay/timeline.js" */
import { t } from "../../base/i18n.js";
import { gradeOf, rounded } from "./grades.js";

/** @param {Timeline} timeline @param {number} ply */
export const hopsOf = ({ frames }, ply) => (frames[ply + 1].path?.length ?? 1) - 1;

/** @param {number} cost */
export const inMoves = (cost) => t("review.moves", { count: rounded(cost) });

/** @param {Timeline} timeline @param {number} ply @param {boolean} isCostly @returns {Words} */
export function chainWords(timeline, ply, isCostly) {
  const { seat = 0 } = timeline.frames[ply + 1];
  const values = { name: timeline.nameOf(seat), count: hopsOf(timeline, ply), ply: ply + 1 };
  const text = t(isCostly ? "review.chain.costly" : "review.chain.text", values);
  return { seat, title: t("review.chain.title", values), text };
}

/**
 * @param {Timeline} timeline @param {Lesson} lesson @param {boolean} isWorst
 * @param {KindOfPiece} [kindOfPiece]
 * @returns {Words}
 */
export function lessonWords({ frames, layout }, { ply, cost, path }, isWorst, kindOfPiece) {
  const { seat, path: played = [] } = frames[ply + 1];
  /** @param {string} hole */
  const nameOf = (hole) =>
    t(`review.piece.${kindOfPiece?.(hole, frames[ply], layout) ?? "plain"}`, { hole });
  const heading = { ply: ply + 1, grade: t(`review.grade.${gradeOf(cost)}`) };
  const hops = path.length - 1;
  const values = {
    played: nameOf(played[0]),
    better: nameOf(path[0]),
    way: t("review.way", { count: hops }),
    cost: inMoves(cost),
  };
  return {
    seat,
    title: t(isWorst ? "review.title.worst" : "review.title", heading),
    text: t(played[0] === path[0] ? "review.same_piece" : "review.other_piece", values),
  };
}
