/**
 * What the drawings of the pieces are made of. Each is 100 units square, and is painted in order.
 *
 * @typedef {["body" | "accent" | "line" | "spot", string]} Part A role, and a path.
 * @typedef {Record<string, Part[]>} Art Drawings, by the names that `layout.pieces` uses.
 */

/** @param {Part[0]} role @returns {(path: string) => Part} */
const part = (role) => (path) => [role, path];

/** An outlined shape in the side's colour. */
export const body = part("body");
/** An outlined shape in the side's second colour. */
export const accent = part("accent");
/** A stroke on a body. */
export const line = part("line");
/** A filled detail on a body, such as an eye. */
export const spot = part("spot");

/** @param {number} x @param {number} y @param {number} radius */
export function disc(x, y, radius) {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

export const BASE = body("M23 91v-4q0-8 9-8h36q9 0 9 8v4z");
export const SMALL_BASE = body("M29 91v-4q0-8 8-8h26q8 0 8 8v4z");
