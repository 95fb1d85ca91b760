/** @import { Reel } from "./reel.js" */
import { t } from "../base/areas.js";
import { fill, h, setText } from "../ui/dom.js";
import { seatMark } from "../ui/token.js";

/** @typedef {{seat?: number, title: string, text: string}} Words */

/**
 * The lines under the board.
 * @param {Reel} reel @param {() => Words | null} [remark] Said instead of the move, if anything.
 */
export function caption(reel, remark) {
  const [mark, title, text] = [h("span"), h("h2"), h("p")];
  const element = h("div", { class: "caption card", "aria-atomic": "true" }, mark, title, text);
  reel.render(() => {
    const words = remark?.() ?? describe(reel);
    // While it plays, the moves come faster than they can be read out.
    element.setAttribute("aria-live", reel.isPlaying ? "off" : "polite");
    fill(mark, words.seat !== undefined && seatMark(reel.story.colors[words.seat]));
    setText(title, words.title);
    setText(text, reel.prompt?.text ?? words.text);
  });
  return element;
}

/** @param {Reel} reel @returns {Words} */
function describe({ story, frame, ply, isAtEnd }) {
  const { length } = story;
  const standing = isAtEnd && (story.isLive ? t("replay.live") : story.verdict);
  const place = ply ? t("replay.move_of", { ply, length }) : t("replay.start");
  const title = [place, standing].filter(Boolean).join(" · ");
  if (!ply) return { title, text: t(length ? "replay.how" : "replay.no_moves") };
  const { move, notices } = story.game.describe(frame, (seat) => story.nameOf(seat), story.layout);
  const lines = [move, frame.covered && t("replay.covered"), ...notices, isAtEnd && story.cause];
  return { seat: frame.seat, title, text: lines.filter(Boolean).join(" ") };
}
