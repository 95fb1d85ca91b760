/** @import { RatingChange } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { svg } from "../../ui/dom.js";
import { levelName } from "../../ui/names.js";
import { POINTS_A_RANK, rankOf } from "../../ui/rating/meter.js";

const [WIDTH, HEIGHT] = [300, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [56, WIDTH - 6, 8, HEIGHT - 22];
const MOST_LINES = 6;

/**
 * The rating after each game, over a line for each rank.
 * @param {RatingChange[]} changes At least two, the oldest first. @param {string[]} ranks
 */
export function graph(changes, ranks) {
  const heights = changes.map(({ after }) => after.points / POINTS_A_RANK);
  const low = Math.min(Math.floor(Math.min(...heights)), ranks.length - 1);
  const high = Math.floor(Math.max(...heights)) + 1;
  /** @param {number} height */
  const y = (height) => BOTTOM - ((height - low) / (high - low)) * (BOTTOM - TOP);
  const points = heights.map((height, index) => [
    LEFT + (index / (heights.length - 1)) * (RIGHT - LEFT),
    y(height),
  ]);
  const step = Math.ceil((high - low + 1) / MOST_LINES);
  const lines = ranks.flatMap((rank, index) =>
    index < low || index > high || (index - low) % step
      ? []
      : [
          svg("line", { x1: LEFT, x2: RIGHT, y1: y(index), y2: y(index) }),
          svg("text", { x: LEFT - 6, y: y(index) + 4, "text-anchor": "end" }, levelName(rank)),
        ],
  );
  const [first, last] = [changes[0], changes[changes.length - 1]];
  const words = { count: changes.length, from: rankOf(first.after), to: rankOf(last.after) };
  const [cx, cy] = points[points.length - 1];
  return svg(
    "svg",
    {
      class: "ratings-graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("ratings.graph", words),
    },
    ...lines,
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 4 }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, nameDay(first.at)),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, nameDay(last.at)),
  );
}
