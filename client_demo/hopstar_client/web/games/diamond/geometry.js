/**
 * @typedef {{tip: number, home: string[], goal: string[], apex: string, distance: number}} Side
 * @typedef {{holes: [string, number, number][], tips: string[][], seats: Side[]}} Layout
 * @typedef {{x: number, y: number}} Point
 */

/** From a hole to its neighbours, in the drawing's units. */
export const SPACING = 100;
export const CENTRE = { x: 0, y: 0 };

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point @param {number} sixths Of a full turn, clockwise about the centre. */
export function rotated({ x, y }, sixths) {
  const [cos, sin] = [Math.cos((sixths * Math.PI) / 3), Math.sin((sixths * Math.PI) / 3)];
  return { x: Math.round(x * cos - y * sin), y: Math.round(x * sin + y * cos) };
}

/**
 * Where each hole is drawn, with a seat's home at the bottom.
 * @param {Layout} layout @param {number} viewpoint
 * @returns {Map<string, Point>}
 */
export function placeHoles(layout, viewpoint) {
  const middle = Math.max(...layout.holes.map(([, , row]) => row)) / 2;
  return new Map(
    layout.holes.map(([hole, across, row]) => {
      const point = { x: (across * SPACING) / 2, y: ((row - middle) * SPACING * Math.sqrt(3)) / 2 };
      return [hole, rotated(point, -layout.seats[viewpoint].tip)];
    }),
  );
}

/**
 * The control point of the curve along which a piece goes: a hop arches, and a step is straight.
 * @param {Point} from @param {Point} to
 */
export function controlPoint(from, to) {
  const length = distance(from, to);
  const lift =
    length < 1.5 * SPACING ? 0 : (Math.sign(to.x - from.x || 1) * SPACING * 1.1) / length;
  return {
    x: (from.x + to.x) / 2 + (to.y - from.y) * lift,
    y: (from.y + to.y) / 2 - (to.x - from.x) * lift,
  };
}

/**
 * The one of `holes` that is nearest to `point`, if any is within `reach`.
 * @param {Map<string, Point>} points @param {Iterable<string>} holes
 * @param {Point} point @param {number} reach
 */
export function nearest(points, holes, point, reach) {
  let best = null;
  let least = reach;
  for (const hole of holes) {
    const gap = distance(points.get(hole) ?? CENTRE, point);
    if (gap < least) [best, least] = [hole, gap];
  }
  return best;
}
