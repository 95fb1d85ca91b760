/** @import { Retry } from "./retry.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../base/i18n.js";
import { linkToMove } from "../../games/analysis-link.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { busyWith } from "../../ui/refusals.js";
import { GRADES } from "./grades.js";
import { inMoves } from "./words.js";

/**
 * The key to a lesson's marks, and what can be done with it. They lie in the corners that the
 * board leaves empty, so that it can fill a phone's width.
 * @param {Study} study @param {Retry} retry
 */
export function corners(study, retry) {
  const { replay } = study;
  const { timeline } = replay;
  const color = () => timeline.colors[study.seat];
  const key = h(
    "ul",
    { class: "marks-key" },
    h("li", {}, sample("played"), t("review.key.played")),
    h("li", {}, sample("better"), t("review.key.better")),
  );
  const help = h(
    "button",
    {
      class: "button square",
      "aria-label": t("review.help"),
      onclick: () => explainMarks(color()),
    },
    "?",
  );
  const analyse = h("a", { class: "button" }, t("review.analyse"));
  const onclick = busyWith(() => retry.open());
  const again = h("button", { class: "button primary", onclick }, t("review.try"));
  let wasTrying = false;
  replay.render(() => {
    key.hidden = analyse.hidden = again.hidden = !study.lesson || retry.isOpen;
    if (!study.lesson) return;
    // A try's board and buttons take the focus with them when they go.
    if (wasTrying && document.activeElement === document.body) again.focus({ preventScroll: true });
    wasTrying = retry.isOpen;
    key.dataset.color = color();
    analyse.setAttribute("href", linkToMove(timeline, study.lesson.ply, timeline.ownSeat));
  });
  return h("div", { class: "corners" }, key, help, analyse, again);
}

/** @param {"played" | "better"} mark */
const sample = (mark) =>
  h(
    "span",
    { class: `sample ${mark}`, "aria-hidden": "true" },
    h("b", {}, mark === "played" ? "1" : "✦"),
  );

/** @param {string} color */
function explainMarks(color) {
  /** @param {Node | string} term @param {string} meaning */
  const entry = (term, meaning) => [h("dt", {}, term), h("dd", {}, meaning)];
  const grades = Object.entries(GRADES).flatMap(([grade, least]) =>
    entry(
      h("span", { "data-grade": grade }, t(`review.grade.${grade}`)),
      t("review.help.grade", { cost: inMoves(least) }),
    ),
  );
  openDialog(
    t("review.help"),
    h(
      "dl",
      { class: "marks-help", "data-color": color },
      ...entry(sample("played"), t("review.help.played")),
      ...entry(sample("better"), t("review.help.better")),
      ...entry(`−${inMoves(1.2)}`, t("review.help.cost")),
      ...grades,
      ...entry(t("review.worst"), t("review.help.worst")),
    ),
    h("p", { class: "note" }, t("review.help.more")),
  );
}
