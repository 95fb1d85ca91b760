/** @import { Board } from "./board.js" */
/** @import { MoveInput } from "./input.js" */
/** @import { Point } from "./geometry.js" */
import { pointOn } from "../board-input.js";
import { distance, nearest, SPACING } from "./geometry.js";

/** @typedef {{id: number, from: Point, hole: string | null, ghost?: Ghost}} Press */
/** @typedef {ReturnType<Board["ghost"]>} Ghost */

// Less than the spacing, so that a tap on an illegal hole is explained, not moved to a legal one.
const FINGER_REACH = 0.8 * SPACING;
const MOUSE_REACH = 0.6 * SPACING;
const DRAG_FROM = 0.6 * SPACING;

/** Taps, drags and hovering. @param {Board} board @param {MoveInput} input */
export function listenToPointer(board, input) {
  const { element } = board;
  /** @type {Press | null} */
  let press = null;

  /**
   * The nearest of the holes that would do something, else the one under the pointer.
   * @param {PointerEvent} event @param {string[]} live
   */
  const holeAt = (event, live) => {
    const reach = event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
    const point = pointOn(element, event);
    return (
      nearest(board.points, live, point, reach) ??
      nearest(board.points, board.points.keys(), point, MOUSE_REACH)
    );
  };

  const release = () => {
    press?.ghost?.remove();
    press = null;
    if (input.draft) input.peek(null);
  };

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    release();
    press = { id: event.pointerId, from: pointOn(element, event), hole: holeAt(event, input.live) };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!input.draft || !event.isPrimary) return;
    const point = pointOn(element, event);
    const held = press?.hole;
    if (press && held && !press.ghost && distance(point, press.from) > DRAG_FROM) {
      if (!input.draft.movable.includes(held)) return;
      input.lift(held);
      press.ghost = board.ghost(held);
    }
    press?.ghost?.moveTo(point);
    if (press?.ghost || input.draft.path.length === 1)
      input.peek(holeAt(event, input.destinations));
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { hole, ghost } = press;
    release();
    if (ghost) drop(input, holeAt(event, [...input.destinations, hole ?? ""]));
    else if (hole) input.choose(hole);
    else input.cancel();
  });

  // A finger on a piece or a destination is playing. Anywhere else, it may scroll the page.
  const holdPage = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && input.live.includes(press?.hole ?? ""))
      event.preventDefault();
  };
  element.addEventListener("touchstart", holdPage, { passive: false });
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => press || release());
}

/**
 * The path was in view during the drag, so a drop plays at once.
 * @param {MoveInput} input @param {string | null} hole
 */
function drop(input, hole) {
  if (!hole || hole === input.draft?.path[0]) return;
  if (!input.draft?.pathTo(hole)) return input.refuse(hole);
  input.choose(hole);
  // Choosing the end of a suggestion has played it already.
  if (input.draft?.isComplete) input.confirm();
}
