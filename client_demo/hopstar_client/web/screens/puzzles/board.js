/** @import { PuzzleBoard, ViewHandlers } from "../../games/game.js" */
/** @import { PreviewOk, Task } from "../../net/protocol.js" */
import { COLORS } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";

/** The solver is always red, and at the bottom. @param {PreviewOk} start */
export function sideOf({ options, frames }) {
  const [seats, viewpoint] = [Number(options.players), frames[0].turn ?? 0];
  const colorOf = (/** @type {number} */ seat) => COLORS[(seat - viewpoint + seats) % seats];
  return { viewpoint, colors: Array.from({ length: seats }, (_, seat) => colorOf(seat)) };
}

/**
 * @param {PuzzleBoard} draw @param {Task} task
 * @param {PreviewOk} start @param {ViewHandlers} handlers
 */
export function framedBoard(draw, task, start, handlers) {
  const { layout, options, frames } = start;
  // Near the finish the rest of the board is empty, and without it the pieces are easier to tap.
  const isCloseUp = task.kind === "finish";
  const board = draw({ layout, options, ...sideOf(start), handlers }, frames[0], isCloseUp);
  const frame = { class: isCloseUp ? "puzzle-board close-up" : "puzzle-board" };
  return { ...board, element: h("div", frame, h("div", {}, board.view.element)) };
}
