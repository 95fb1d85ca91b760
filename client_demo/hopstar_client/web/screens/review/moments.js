/** @import { Lesson, Review } from "../../net/protocol.js" */
/** @import { Words } from "../../replay/caption.js" */
/** @import { Reel } from "../../replay/reel.js" */
import { t } from "../../base/areas.js";
import { choiceGroup } from "../../ui/choice.js";
import { fill, h } from "../../ui/dom.js";
import { seatMark } from "../../ui/token.js";

/**
 * A player's longest chain and their chances to do better, each a button that puts it on the board.
 * @param {Reel} reel @param {Review["seats"]} seats @param {(words: Words) => void} say
 */
export function moments(reel, seats, say) {
  const { story } = reel;
  const row = h("div", { class: "moments" });

  /** @param {string} label @param {string} note @param {() => Words} show */
  const moment = (label, note, show) => {
    const onclick = () => {
      say(show());
      button.setAttribute("aria-pressed", "true");
      reel.element.scrollIntoView({ block: "nearest" });
    };
    /** @type {HTMLButtonElement} */
    const button = h(
      "button",
      { class: "choice", "aria-pressed": "false", onclick },
      label,
      h("small", {}, note),
    );
    return button;
  };
  /** @param {number} seat */
  const choose = (seat) => {
    const { longest, lessons } = seats[seat];
    const chain = (/** @type {number} */ ply) =>
      moment(t("review.chain"), t("review.hops", { count: hopsOf(reel, ply) }), () =>
        showChain(reel, ply),
      );
    const ideas = lessons.map((lesson, index) =>
      moment(
        t("review.idea", { number: index + 1 }),
        t("review.move", { ply: lesson.ply + 1 }),
        () => showLesson(reel, lesson),
      ),
    );
    const praise = !lessons.length && h("p", { class: "note" }, t("review.flawless"));
    fill(row, longest !== null && chain(longest), ...ideas, praise);
  };
  reel.wound.on(() => {
    for (const button of row.querySelectorAll("button"))
      button.setAttribute("aria-pressed", "false");
  }, reel.signal);

  choose(story.ownSeat ?? 0);
  const players = choiceGroup({
    name: "player",
    label: t("review.whose"),
    choices: story.colors.map((color, value) => ({
      value,
      label: story.nameOf(value),
      picture: seatMark(color),
    })),
    value: story.ownSeat ?? 0,
    onChange: choose,
  });
  players.querySelector("legend")?.classList.add("unseen");
  return h("div", { class: "review-moments" }, seats.length > 1 && players, row);
}

/** @param {Reel} reel @param {number} ply */
const hopsOf = ({ story }, ply) => (story.frames[ply + 1].path?.length ?? 1) - 1;

/** @param {Reel} reel @param {number} ply @returns {Words} */
function showChain(reel, ply) {
  reel.goTo(ply, false);
  reel.goTo(ply + 1);
  const { seat = 0 } = reel.frame;
  const values = { name: reel.story.nameOf(seat), count: hopsOf(reel, ply), ply: ply + 1 };
  return { seat, title: t("review.chain.title", values), text: t("review.chain.text", values) };
}

/** @param {Reel} reel @param {Lesson} lesson @returns {Words} */
function showLesson(reel, { ply, cost, better, path }) {
  reel.compare(ply, { move: better, path });
  const hops = path.length - 1;
  const isLonger = hops > 1 && hops > hopsOf(reel, ply);
  const { seat, path: played = [] } = reel.story.frames[ply + 1];
  const other = played.at(-1) === path.at(-1) ? "review.idea.piece" : "review.idea.other";
  const count = Math.round(cost);
  return {
    seat,
    title: t(isLonger ? "review.idea.chain" : other, { count: hops }),
    text: t(count ? "review.idea.saves" : "review.idea.saves_little", { count }),
  };
}
