import { hasString, t } from "../base/i18n.js";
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

/** For games whose sides have colours of their own. Nobody chooses these. */
const SIDE_EMBLEMS = {
  white: "M0-17A17 17 0 1 0 0 17 17 17 0 0 0 0-17ZM0-12A12 12 0 1 1 0 12 12 12 0 0 1 0-12Z",
  black: "M0-13A13 13 0 1 0 0 13 13 13 0 0 0 0-13Z",
  gold: "M0-21 5-11 15-15 11-5 21 0 11 5 15 15 5 11 0 21-5 11-15 15-11 5-21 0-11-5-15-15-5-11Z",
  scarlet: "M1-22C4-10 15-6 15 5A15 14 0 0 1-15 5C-15 0-12-5-9-8-8-4-6-2-4-2-6-10-3-17 1-22Z",
};

export const COLORS = Object.keys(EMBLEMS);

/** A newer server may have a colour that has no name here. @param {string} color */
export const colorName = (color) => (hasString(`color.${color}`) ? t(`color.${color}`) : color);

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
      d: { ...SIDE_EMBLEMS, ...EMBLEMS }[color],
    }),
  );
}

/** The counter as a picture to stand beside text. @param {string} color */
export function seatMark(color) {
  const attributes = { class: "seat-mark", viewBox: "-45 -44 90 90", "aria-hidden": "true" };
  return svg("svg", attributes, token(color));
}
