/** @import { Point } from "./geometry.js" */
import { svg } from "../../ui/dom.js";
import { crest } from "./geometry.js";

const CROSS = "M-13-13 13 13M13-13-13 13";
const ARROWS = "M-16-9H16L7-18M16 9H-16L-7 18";

/**
 * @typedef {"plan" | "swap" | "played" | "refused"} TrailKind A piece stands at the start of a
 *   plan, and at the end of a move that was played.
 */

/**
 * A move's path, as dots with numbered landings.
 * @param {Point[]} points @param {string} color @param {TrailKind} kind
 */
export function drawTrail(points, color, kind) {
  const [start, ...landings] = points;
  const curves = landings.map((to, index) => {
    const { x, y } = crest(points[index], to);
    return `Q${x} ${y} ${to.x} ${to.y}`;
  });
  const d = `M${start.x} ${start.y}${curves.join("")}`;
  const marks = landings.map((point, index) => {
    const isLast = index === landings.length - 1;
    if (!isLast) return badge(point, index + 1, 32);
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
    kind === "played" && svg("circle", { class: "origin", cx: start.x, cy: start.y, r: 22 }),
    kind === "played" && svg("circle", { class: "arrival", cx: end.x, cy: end.y, r: 50 }),
    ...marks,
  );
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
