/** @import { Child } from "../../ui/dom.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../base/i18n.js";
import { choiceGroup } from "../../ui/choice.js";
import { seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { gradeOf } from "./grades.js";
import { hopsOf, inMoves } from "./words.js";

/**
 * A player's costliest moves and longest chain, each a button that puts it on the board, and the
 * tabs that choose the player.
 * @param {Study} study
 */
export function highlights(study) {
  const { replay } = study;
  const { timeline } = replay;
  const row = h("div", { class: "highlights" });
  /** @type {Map<Study["moment"], HTMLElement>} */
  const buttons = new Map();
  const showBoard = () => replay.element.scrollIntoView({ block: "nearest" });

  /** @param {Study["moment"]} moment @param {() => void} show @param {Child[]} content */
  const button = (moment, show, ...content) => {
    const onclick = () => {
      show();
      showBoard();
    };
    const made = h("button", { class: "choice", onclick }, ...content);
    buttons.set(moment, made);
    return made;
  };
  const fillRow = () => {
    const { longest, lessons } = study.seats[study.seat];
    buttons.clear();
    const faults = lessons.map((lesson, index) =>
      button(
        lesson,
        () => study.showLesson(lesson),
        index === 0 && h("span", { class: "worst" }, t("review.worst")),
        h(
          "span",
          { "data-grade": gradeOf(lesson.cost) },
          t(`review.grade.${gradeOf(lesson.cost)}`),
        ),
        h("small", {}, `−${inMoves(lesson.cost)}`),
      ),
    );
    const chain =
      longest !== null &&
      button(
        "chain",
        () => study.showChain(longest),
        h("span", {}, t("review.chain")),
        h("small", {}, t("review.hops", { count: hopsOf(timeline, longest) })),
      );
    const hasMoved = timeline.frames.some(({ seat, covered }) => seat === study.seat && !covered);
    const note = t(hasMoved ? "review.flawless" : "review.never_moved");
    fill(row, ...faults, !faults.length && h("p", { class: "note" }, note), chain);
  };
  let filledFor = -1;
  replay.render(() => {
    if (filledFor !== study.seat) fillRow();
    filledFor = study.seat;
    for (const [moment, each] of buttons) {
      each.setAttribute("aria-pressed", String(moment === study.moment));
    }
  });

  const players = choiceGroup({
    name: "player",
    label: t("review.whose"),
    choices: timeline.colors.map((color, value) => ({
      value,
      label: timeline.nameOf(value),
      picture: seatMark(color),
    })),
    value: study.seat,
    onChange: (seat) => study.choose(seat),
  });
  players.querySelector("legend")?.classList.add("sr-only");
  return [row, timeline.colors.length > 1 && players];
}
