/** @import { Spot } from "./arrangement.js" */
import { svg } from "../../ui/dom.js";
import { SQUARE } from "./arrangement.js";
import { disc } from "./art/shapes.js";

const WHOLE = "M0 0h100v100H0z";
const BORDER = "M5 5h90v90H5z";
const SIGHTS = `${disc(50, 50, 36)}M50 3v24M50 73v24M3 50h24M73 50h24`;
const SNOWFLAKE = "M77 7v32M63 15l28 16M63 31l28-16";

/** For each mark of a square, whether it lies under or over the piece, and its shape. */
export const MARKS = /** @type {const} */ ({
  last: ["under", WHOLE],
  check: ["under", disc(50, 50, 48)],
  selected: ["under", WHOLE],
  // The squares straight above and below the chosen piece.
  shadow: ["under", BORDER],
  aimed: ["under", WHOLE],
  move: ["under", disc(50, 50, 17)],
  capture: ["over", "M0 0h34L0 34zM100 0v34L66 0zM100 100H66l34-34zM0 100V66l34 34z"],
  prey: ["under", WHOLE],
  scorched: ["under", WHOLE],
  afar: ["over", SIGHTS],
  exchange: ["over", BORDER],
  placing: ["under", disc(50, 50, 30)],
  struck: [
    "over",
    "M50 14l8 22 20-12-10 20 20 8-22 6 10 22-20-13-8 21-6-22-21 11 12-19-21-9 22-6-10-21 19 12z",
  ],
  frozen: ["over", "M4 4h92v92H4z"],
  frost: ["over", SNOWFLAKE],
  "way-any": ["over", disc(50, 50, 16)],
  "way-move": ["over", disc(50, 50, 15)],
  "way-capture": ["over", "M34 34l32 32M66 34 34 66"],
  "way-afar": ["over", SIGHTS],
  suggested: ["over", BORDER],
  cursor: ["over", BORDER],
});

/** @typedef {keyof typeof MARKS} Mark */

/** @param {Spot} spot */
export function centreOf({ x, y, scale }) {
  return { x: x + (SQUARE * scale) / 2, y: y + (SQUARE * scale) / 2 };
}

/** An arrow between two squares. @param {Spot} from @param {Spot} to @param {string} kind */
export function arrow(from, to, kind) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const size = ((from.scale + to.scale) / 2) * (kind === "last" ? 0.8 : 1);
  const [tail, tip] = [28 * from.scale, length - 14 * to.scale];
  const neck = tip - 40 * size;
  return svg(
    "g",
    {
      class: `chess-arrow ${kind}`,
      transform: `translate(${start.x} ${start.y}) rotate(${angle})`,
    },
    svg("path", { class: "shaft", d: `M${tail} 0H${neck}`, "stroke-width": 18 * size }),
    svg("path", { d: `M${tip} 0L${neck} ${26 * size}V${-26 * size}z` }),
  );
}
