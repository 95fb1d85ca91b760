/** @import { Replay } from "../../replay/replay.js" */
import { t } from "../../base/i18n.js";
import { scrubber } from "../../replay/controls.js";
import { seatMark } from "../../ui/colors.js";
import { h, setText, svg } from "../../ui/dom.js";
import { leader } from "./lead.js";

// A close game should look close, so the scale never spans less than this many moves each way.
const MIN_SPAN = 2;
const EDGE = 9;

/**
 * Who led, as a line for each seat. It is also the slider of the board.
 * @param {Replay} replay @param {number[][]} leads
 */
export function leadGraph(replay, leads) {
  const { timeline } = replay;
  const top = Math.max(MIN_SPAN, ...leads.flat());
  const bottom = Math.min(-MIN_SPAN, ...leads.flat());
  const x = (/** @type {number} */ ply) => (100 * ply) / timeline.length;
  const y = (/** @type {number} */ lead) =>
    EDGE + ((100 - 2 * EDGE) * (top - lead)) / (top - bottom);
  const points = (/** @type {number[]} */ values) =>
    values.map((lead, ply) => `${x(ply)} ${y(lead)}`).join("L");

  const lines = timeline.colors.map((color, seat) => {
    const own = leads.map((ahead) => ahead[seat]);
    return svg(
      "g",
      { "data-color": color },
      svg("path", { class: "lead-area", d: `M0 ${y(0)}L${points(own)}V${y(0)}Z` }),
      svg("path", { class: "lead-line", d: `M${points(own)}` }),
    );
  });
  const cursor = svg("path", { class: "lead-cursor" });
  const marks = timeline.colors.map(seatMark);
  const standing = h("span");
  const slider = scrubber(replay);
  replay.render(() => {
    const ahead = leads[replay.ply];
    const words = describe(replay, ahead);
    setText(standing, words);
    slider.setAttribute("aria-description", words);
    cursor.setAttribute("d", `M${x(replay.ply)} 0V100`);
    for (const [seat, { style }] of marks.entries()) {
      style.left = `${x(replay.ply)}%`;
      style.top = `${y(ahead[seat])}%`;
    }
  });
  const chart = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const title = t(timeline.colors.length > 1 ? "review.graph" : "review.graph.alone");
  const plot = h(
    "div",
    { class: "lead-plot" },
    svg("svg", chart, svg("path", { class: "lead-par", d: `M0 ${y(0)}H100` }), ...lines, cursor),
    ...marks,
    slider,
  );
  followPointer(plot, replay);
  const legend = h("figcaption", {}, h("strong", {}, title), standing);
  return h("figure", { class: "lead card" }, legend, plot);
}

/**
 * The slider is for keys and screen readers: an iPhone moves one only by its thumb.
 * @param {HTMLElement} plot @param {Replay} replay
 */
function followPointer(plot, replay) {
  /** @param {PointerEvent} event */
  const plyAt = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    return Math.round((replay.timeline.length * (clientX - left)) / width);
  };
  plot.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    plot.setPointerCapture(event.pointerId);
    replay.goTo(plyAt(event), false);
  });
  plot.addEventListener("pointermove", (event) => {
    const ply = plyAt(event);
    if (plot.hasPointerCapture(event.pointerId) && ply !== replay.ply) replay.goTo(ply, false);
  });
}

/** @param {Replay} replay @param {number[]} ahead */
function describe({ timeline, isAtEnd }, ahead) {
  if (ahead.length === 1) return "";
  if (isAtEnd) return timeline.verdict;
  const { seat, by } = leader(ahead);
  const count = Math.round(by);
  return count ? t("review.ahead", { name: timeline.nameOf(seat), count }) : t("review.level");
}
