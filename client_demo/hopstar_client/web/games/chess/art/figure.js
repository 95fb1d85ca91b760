/** @import { Part } from "./shapes.js" */
import { svg } from "../../../ui/dom.js";

/** A piece's drawing, in a square of 100 units. @param {Part[]} parts @param {string} side */
export function figure(parts, side) {
  const paths = parts.map(([role, d]) => svg("path", { class: role, d }));
  const outline = parts.filter(([role]) => role === "body" || role === "accent");
  const halo = svg("path", { class: "halo", d: outline.map(([, d]) => d).join("") });
  return svg("g", { class: "chess-figure", "data-side": side }, halo, ...paths);
}

/** The drawing as a picture to stand beside text. @param {Part[]} parts @param {string} side */
export function portrait(parts, side) {
  const attributes = { class: "chess-portrait", viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, figure(parts, side));
}
