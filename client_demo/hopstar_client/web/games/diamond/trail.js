/** @import { Point } from "./geometry.js" */
import { svg } from "../../ui/dom.js";
import { controlPoint } from "./geometry.js";

const CROSS = "M-13-13 13 13M13-13-13 13";
const SPARKLE = "M0-29Q4-4 29 0 4 4 0 29-4 4-29 0-4-4 0-29Z";
const ARROWS = "M-16-9H16L7-18M16 9H-16L-7 18";

/**
 * @typedef {"plan" | "swap" | "played" | "recalled" | "refused"} TrailKind A piece stands at the
 *   start of a plan or a recalled move, and at the end of a move that was just played.
 */

/**
 * A move's path, as dots with numbered landings.
 * @param {Point[]} points @param {string} color @param {TrailKind} kind
 */
export function drawTrail(points, color, kind) {
  const [start, ...landings] = points;
  const d = curveThrough(points);
  const marks = landings.map((point, index) => {
    const isLast = index === landings.length - 1;
    if (!isLast || kind === "recalled") return badge(point, index + 1, 32);
    const corner = { x: point.x + 33, y: point.y - 33 };
    if (kind === "refused") return sign(point, CROSS, "landing");
    if (kind === "swap") return sign(corner, ARROWS, "landing tag");
    if (kind === "plan") return badge(point, index + 1, 41, "landing end");
    return index > 0 && badge(corner, index + 1, 24, "landing tag");
  });
  const end = points[points.length - 1];
  return svg(
    "g",
    { class: `trail ${kind}`, "data-color": color },
    svg("path", { class: "dots halo", d }),
    svg("path", { class: "dots", d }),
    kind === "recalled" && svg("circle", { class: "origin", cx: start.x, cy: start.y, r: 54 }),
    kind === "played" && svg("circle", { class: "origin", cx: start.x, cy: start.y, r: 22 }),
    kind === "played" && svg("circle", { class: "arrival", cx: end.x, cy: end.y, r: 50 }),
    ...marks,
  );
}

/**
 * A suggested path: a solid line that ends in a sparkle, so that it is never taken for a move made.
 * @param {Point[]} points
 */
export function drawSuggestion(points) {
  const d = curveThrough(points);
  const [start, end] = [points[0], points[points.length - 1]];
  return svg(
    "g",
    { class: "suggestion" },
    svg("path", { class: "ribbon halo", d }),
    svg("path", { class: "ribbon", d }),
    svg("circle", { class: "ring", cx: start.x, cy: start.y, r: 52 }),
    ...points.slice(1, -1).map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 22 })),
    svg(
      "g",
      { class: "aim", transform: `translate(${end.x} ${end.y})` },
      svg("circle", { r: 40 }),
      svg("path", { d: SPARKLE }),
    ),
  );
}

/** @param {Point[]} points */
export function curveThrough(points) {
  const curves = points.slice(1).map((to, index) => {
    const { x, y } = controlPoint(points[index], to);
    return `Q${x} ${y} ${to.x} ${to.y}`;
  });
  return `M${points[0].x} ${points[0].y}${curves.join("")}`;
}

/** @param {Point} point @param {number} number @param {number} r @param {string} [classes] */
function badge({ x, y }, number, r, classes = "landing") {
  return svg(
    "g",
    { class: classes, transform: `translate(${x} ${y})` },
    svg("circle", { r }),
    svg("text", { dy: "0.36em" }, String(number)),
  );
}

/** @param {Point} point @param {string} d @param {string} classes */
function sign({ x, y }, d, classes) {
  return svg(
    "g",
    { class: classes, transform: `translate(${x} ${y})` },
    svg("circle", { r: 33 }),
    svg("path", { class: "sign", d }),
  );
}
