/** @import { Reviewing } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";

/**
 * The card that stands in for a review: its place in the queue, and then how far it has got.
 * @param {string[]} colors
 */
export function waitingCard(colors) {
  const marks = h("div", { class: "thinkers" }, ...colors.map(seatMark));
  const status = h("p", { role: "status" }, t("review.thinking"));
  const bar = h("progress", { max: "1", value: "0", "aria-label": t("review.progress") });
  // Outside the status, so that a screen reader does not announce every step.
  const detail = h("p", { class: "detail" });

  /** @param {Reviewing} progress */
  const show = ({ ahead, done, total }) => {
    const words = ahead ? t("review.queued", { count: ahead }) : t("review.thinking");
    if (status.textContent !== words) status.textContent = words;
    bar.setAttribute("value", String(done / total));
    if (ahead) detail.textContent = t("review.meanwhile");
    else detail.textContent = done ? t("review.done", { done, total }) : t("review.preparing");
  };
  return { element: h("div", { class: "pending card" }, marks, bar, status, detail), show };
}
