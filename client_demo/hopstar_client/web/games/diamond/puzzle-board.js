/** @import { PuzzleBoard } from "../game.js" */
import { svg } from "../../ui/dom.js";
import { distance, SPACING } from "./geometry.js";
import { createView } from "./view.js";

const CLOSE_UP = 2.1 * SPACING;

/** @type {PuzzleBoard} */
export function puzzleBoard(config, first, isCloseUp) {
  const view = createView(config);
  const { board } = view;
  const ring = svg("circle", { class: "puzzle-ring", r: 58 });
  view.show(first);
  if (isCloseUp) {
    /** @type {import("./geometry.js").Side} */
    const { goal, apex } = config.layout.seats[config.viewpoint];
    const pieces = [...board.pieces.keys()].map((hole) => board.at(hole));
    /** @param {string} hole */
    const isNear = (hole) => pieces.some((piece) => distance(piece, board.at(hole)) < CLOSE_UP);
    board.crop([...board.points.keys()].filter(isNear).concat(apex));
    for (const hole of goal) {
      const mark = board.element.querySelector(`[data-hole=${hole}]`);
      mark?.classList.add("puzzle-wanted");
      mark?.setAttribute("data-color", config.colors[config.viewpoint]);
    }
  }
  return {
    view,
    focus: () => board.element.focus({ preventScroll: true }),
    pointAt(hole) {
      if (!hole) return ring.remove();
      const { x, y } = board.at(hole);
      ring.setAttribute("transform", `translate(${x} ${y})`);
      ring.dataset.ring = hole;
      board.element.append(ring);
    },
  };
}
