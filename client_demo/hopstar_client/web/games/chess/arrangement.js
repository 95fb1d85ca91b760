/**
 * Where the levels go in a box. One level is large enough to play on with a finger, and the others
 * stay in view at a smaller size.
 *
 * @import { Layout } from "./squares.js"
 * @typedef {{x: number, y: number, scale: number}} Spot A top left corner, and a size.
 * @typedef {{width: number, height: number, spots: Spot[]}} Arrangement
 */

export const SQUARE = 100;
/** The rim around a level, and the band above it that has its name. */
export const RIM = 8;
export const BAND = 46;
const GAP = 10;
const SMALLEST_IN_COLUMN = 0.5;

/**
 * @param {Layout} layout @param {number} focus The large level.
 * @param {number} heightRatio The box's height over its width.
 * @returns {Arrangement}
 */
export function arrange({ files, ranks, levels }, focus, heightRatio) {
  const wide = files * SQUARE + 2 * RIM;
  const deep = ranks * SQUARE + 2 * RIM;
  if (levels === 1) return { width: wide, height: deep, spots: [{ x: RIM, y: RIM, scale: 1 }] };

  const all = Array.from({ length: levels }, (_, index) => index + 1);
  const others = all.filter((level) => level !== focus);
  /** @param {number} left @param {number} top @param {number} scale */
  const spot = (left, top, scale) => ({
    x: left + RIM * scale,
    y: top + BAND + RIM * scale,
    scale,
  });

  const spare = heightRatio * wide - deep - levels * (BAND + GAP);
  const stacked = Math.min(1, spare / others.length / deep);
  if (stacked >= SMALLEST_IN_COLUMN) {
    let top = 0;
    const spots = all.map((level) => {
      const scale = level === focus ? 1 : stacked;
      const placed = spot((wide * (1 - scale)) / 2, top, scale);
      top += BAND + deep * scale + GAP;
      return placed;
    });
    return { width: wide, height: top - GAP, spots };
  }

  // The large level is at the bottom, where the thumb is.
  const scale = (1 - (GAP * (others.length - 1)) / wide) / others.length;
  const below = BAND + deep * scale + GAP;
  const spots = all.map((level) =>
    level === focus
      ? spot(0, below, 1)
      : spot(others.indexOf(level) * (wide * scale + GAP), 0, scale),
  );
  return { width: wide, height: below + BAND + deep, spots };
}
