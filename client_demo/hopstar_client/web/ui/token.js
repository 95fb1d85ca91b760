import { svg } from "./dom.js";

/**
 * Each colour has a shape, for those who cannot tell the colours apart. Clockwise at a table.
 * @type {Record<string, string>}
 */
const EMBLEMS = {
  red: "M0 19C-30-1-19-25 0-10 19-25 30-1 0 19Z",
  yellow: "M0-22 6-8 21-7 10 3 13 18 0 10-13 18-10 3-21-7-6-8Z",
  green: "M0-20 19 13H-19Z",
  blue: "M-14-14H14V14H-14Z",
  purple: "M4-19A19 19 0 1 0 18 7 15 15 0 0 1 4-19Z",
  orange: "M0-22 15 0 0 22-15 0Z",
};

export const COLORS = Object.keys(EMBLEMS);

/** A seat's counter, about 84 units across and centred on the origin. @param {string} color */
export function token(color) {
  return svg(
    "g",
    { class: "token", "data-color": color },
    svg("circle", { class: "token-rim", cy: 4, r: 40 }),
    svg("circle", { class: "token-face", cy: -3, r: 39 }),
    svg("path", { class: "token-shine", d: "M-29-14A31 31 0 0 1-11-32" }),
    svg("path", {
      class: "token-emblem",
      transform: "translate(0 -2)",
      d: EMBLEMS[color],
    }),
  );
}

/** The counter as a picture to stand beside text. @param {string} color */
export function seatMark(color) {
  const attributes = { class: "seat-mark", viewBox: "-45 -44 90 90", "aria-hidden": "true" };
  return svg("svg", attributes, token(color));
}
