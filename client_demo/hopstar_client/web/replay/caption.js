/** @import { Replay } from "./replay.js" */
import { t } from "../base/i18n.js";
import { seatMark } from "../ui/colors.js";
import { fill, h, setText } from "../ui/dom.js";

/** @typedef {{seat?: number, title: string, text: string}} Words */

/**
 * The caption under the board.
 * @param {Replay} replay @param {() => Words | null} [remark] Shown instead of the move, unless it
 * gives null.
 */
export function caption(replay, remark) {
  const [mark, title, text] = [h("span"), h("h2"), h("p")];
  const element = h("div", { class: "caption card", "aria-atomic": "true" }, mark, title, text);
  replay.render(() => {
    const words = remark?.() ?? describe(replay);
    // While it plays, the moves come faster than they can be read out.
    element.setAttribute("aria-live", replay.isPlaying ? "off" : "polite");
    fill(mark, words.seat !== undefined && seatMark(replay.timeline.colors[words.seat]));
    setText(title, words.title);
    setText(text, replay.prompt?.text ?? words.text);
  });
  return element;
}

/** @param {Replay} replay @returns {Words} */
function describe({ timeline, frame, ply, isAtEnd }) {
  const { length } = timeline;
  const standing = isAtEnd && (timeline.isLive ? t("replay.live") : timeline.verdict);
  const place = ply ? t("replay.move_of", { ply, length }) : t("replay.start");
  const title = [place, standing].filter(Boolean).join(" · ");
  if (!length) return { title, text: timeline.cause || t("replay.no_moves") };
  if (!ply) return { title, text: t("replay.how") };
  const { move, notices } = timeline.game.describe(
    frame,
    (seat) => timeline.nameOf(seat),
    timeline.layout,
  );
  const lines = [move, frame.covered && t("replay.covered"), ...notices, isAtEnd && timeline.cause];
  return { seat: frame.seat, title, text: lines.filter(Boolean).join(" ") };
}
