/** @import { Lesson, ReviewOk } from "../../net/protocol.js" */
/** @import { Words } from "../../replay/caption.js" */
/** @import { Replay } from "../../replay/replay.js" */
import { t } from "../../base/i18n.js";
import { choiceGroup } from "../../ui/choice.js";
import { seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";

/**
 * A player's longest chain and their chances to do better, each a button that puts it on the board.
 * @param {Replay} replay @param {ReviewOk["seats"]} seats @param {(words: Words) => void} setRemark
 */
export function highlights(replay, seats, setRemark) {
  const { timeline } = replay;
  const row = h("div", { class: "highlights" });

  /** @param {string} label @param {string} note @param {() => Words} show */
  const highlight = (label, note, show) => {
    const onclick = () => {
      setRemark(show());
      button.setAttribute("aria-pressed", "true");
      replay.element.scrollIntoView({ block: "nearest" });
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
      highlight(t("review.chain"), t("review.hops", { count: hopsOf(replay, ply) }), () =>
        showChain(replay, ply),
      );
    const ideas = lessons.map((lesson, index) =>
      highlight(
        t("review.idea", { number: index + 1 }),
        t("review.move", { ply: lesson.ply + 1 }),
        () => showLesson(replay, lesson),
      ),
    );
    const praise = !lessons.length && h("p", { class: "note" }, t("review.flawless"));
    fill(row, longest !== null && chain(longest), ...ideas, praise);
  };
  replay.seeked.on(() => {
    for (const button of row.querySelectorAll("button"))
      button.setAttribute("aria-pressed", "false");
  }, replay.signal);

  choose(timeline.ownSeat ?? 0);
  const players = choiceGroup({
    name: "player",
    label: t("review.whose"),
    choices: timeline.colors.map((color, value) => ({
      value,
      label: timeline.nameOf(value),
      picture: seatMark(color),
    })),
    value: timeline.ownSeat ?? 0,
    onChange: choose,
  });
  players.querySelector("legend")?.classList.add("sr-only");
  return h("div", { class: "review-highlights" }, seats.length > 1 && players, row);
}

/** @param {Replay} replay @param {number} ply */
const hopsOf = ({ timeline }, ply) => (timeline.frames[ply + 1].path?.length ?? 1) - 1;

/** @param {Replay} replay @param {number} ply @returns {Words} */
function showChain(replay, ply) {
  replay.goTo(ply, false);
  replay.goTo(ply + 1);
  const { seat = 0 } = replay.frame;
  const values = { name: replay.timeline.nameOf(seat), count: hopsOf(replay, ply), ply: ply + 1 };
  return { seat, title: t("review.chain.title", values), text: t("review.chain.text", values) };
}

/** @param {Replay} replay @param {Lesson} lesson @returns {Words} */
function showLesson(replay, { ply, cost, better, path }) {
  replay.compare(ply, { move: better, path });
  const hops = path.length - 1;
  const isLonger = hops > 1 && hops > hopsOf(replay, ply);
  const { seat, path: played = [] } = replay.timeline.frames[ply + 1];
  const other = played.at(-1) === path.at(-1) ? "review.idea.piece" : "review.idea.other";
  const count = Math.round(cost);
  return {
    seat,
    title: t(isLonger ? "review.idea.chain" : other, { count: hops }),
    text: t(count ? "review.idea.saves" : "review.idea.saves_little", { count }),
  };
}
