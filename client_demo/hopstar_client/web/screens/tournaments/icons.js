/** The icons that only tournaments use, kept apart so that the first board does not load them. */
import { icon } from "../../ui/icons.js";

const OUTLINES = {
  expand: "M4 9v-5h5M15 4h5v5M20 15v5h-5M9 20h-5v-5",
  print: "M7 8v-5h10v5M7 17h-3.5v-9h17v9h-3.5M7 13.5h10v7.5h-10z",
  screen: "M3 4.5h18v12h-18zM12 16.5v4M8 20.5h8",
};

/** @typedef {keyof typeof OUTLINES | import("../../ui/icons.js").IconName} PictureName */

/** One of these icons, or of the usual ones. @param {PictureName} name */
export function picture(name) {
  const outline = OUTLINES[/** @type {keyof typeof OUTLINES} */ (name)];
  const drawn = icon(/** @type {import("../../ui/icons.js").IconName} */ (name));
  if (outline) drawn.firstElementChild?.setAttribute("d", outline);
  return drawn;
}
