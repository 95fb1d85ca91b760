/** @import { Layout, Point } from "./geometry.js" */

import { COLORS } from "../../ui/colors.js";
import { svg } from "../../ui/dom.js";
import { CENTRE, distance, rotated, SPACING } from "./geometry.js";

const SIXTHS = [0, 1, 2, 3, 4, 5];

/** @param {Point[]} corners */
const outline = (corners) => `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z`;

/**
 * The empty board.
 * @param {Layout} layout @param {Map<string, Point>} points @param {string[]} colors
 */
export function drawEmptyBoard(layout, points, colors) {
  const at = (/** @type {string} */ hole) => points.get(hole) ?? CENTRE;
  const [first] = layout.seats;
  const camp = corners(first.home.map(at));
  const hexagon = outline(SIXTHS.map((sixths) => rotated(camp[0], sixths)));
  const star = [0, 1].map((odd) => outline([0, 2, 4].map((even) => rotated(camp[0], even + odd))));
  const camps = SIXTHS.map((tip) => {
    const triangle = camp.map((corner) => rotated(corner, tip - first.tip));
    return drawCamp(triangle, campColorsOf(tip, layout, colors));
  });
  const apexes = layout.seats.map(({ apex }, seat) =>
    svg(
      "g",
      { class: "apex", "data-color": colors[seat] },
      ...[34, 19].map((r) => svg("circle", { cx: at(apex).x, cy: at(apex).y, r })),
    ),
  );
  return svg(
    "g",
    {},
    svg("path", { class: "plate-side", d: hexagon, transform: "translate(0 14)" }),
    svg("path", { class: "plate", d: hexagon }),
    svg("path", { class: "star", d: star.join("") }),
    ...camps,
    svg("path", { class: "lattice", d: lattice([...points.values()]) }),
    ...[...points].map(([hole, { x, y }]) =>
      svg("circle", { class: "hole", "data-hole": hole, cx: x, cy: y, r: 14 }),
    ),
    ...apexes,
  );
}

/** A camp's apex, then the two ends of its base. @param {Point[]} holes */
function corners(holes) {
  const farthestFrom = (/** @type {Point} */ origin) =>
    [...holes].sort((a, b) => distance(b, origin) - distance(a, origin));
  const [apex] = farthestFrom(CENTRE);
  return [apex, ...farthestFrom(apex).slice(0, 2)];
}

/**
 * A tip has the colours of the seats that start in it or opposite it. One that no seat uses has
 * a faint colour that no seat has.
 * @param {number} tip @param {Layout} layout @param {string[]} colors
 */
function campColorsOf(tip, layout, colors) {
  const used = (/** @type {number} */ axis) =>
    colors.filter((_, seat) => layout.seats[seat].tip % 3 === axis);
  const paints = used(tip % 3);
  if (paints.length) return { paints, spare: false };
  const rank = [2, 1, 0].filter((axis) => !used(axis).length).indexOf(tip % 3);
  return { paints: [COLORS.filter((color) => !colors.includes(color))[rank]], spare: true };
}

/** @param {Point[]} triangle @param {{paints: string[], spare: boolean}} paint */
function drawCamp(triangle, { paints, spare }) {
  const d = outline(triangle);
  return svg(
    "g",
    { class: spare ? "camp spare" : "camp" },
    svg("path", { d, "data-color": paints[0] }),
    paints[1] && svg("path", { class: "camp-inlay", d, "data-color": paints[1] }),
  );
}

/** @param {Point[]} holes */
function lattice(holes) {
  const links = holes.flatMap((from, index) =>
    holes
      .slice(index + 1)
      .filter((to) => distance(from, to) < 1.1 * SPACING)
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  return links.join("");
}
