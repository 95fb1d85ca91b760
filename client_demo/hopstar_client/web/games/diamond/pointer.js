/** @import { Board } from "./board.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Point } from "./geometry.js" */
import { distance, nearest, SPACING } from "./geometry.js";

/** @typedef {{id: number, from: Point, hole: string | null, ghost?: Ghost}} Press */
/** @typedef {ReturnType<Board["ghost"]>} Ghost */

// Short of the next hole's centre, so that a deliberate tap there still gets its explanation.
const FINGER_REACH = 0.8 * SPACING;
const MOUSE_REACH = 0.6 * SPACING;
const DRAG_FROM = 0.6 * SPACING;

/** Taps, drags and hovering. @param {Board} board @param {Entry} entry */
export function listenToPointer(board, entry) {
  const { element } = board;
  /** @type {Press | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const pointOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());

  /**
   * The nearest of the holes that would do something, else the one under the pointer.
   * @param {PointerEvent} event @param {string[]} live
   */
  const holeAt = (event, live) => {
    const reach = event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
    const point = pointOf(event);
    return (
      nearest(board.points, live, point, reach) ??
      nearest(board.points, board.points.keys(), point, MOUSE_REACH)
    );
  };

  const release = () => {
    press?.ghost?.remove();
    press = null;
    if (entry.draft) entry.peek(null);
  };

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    release();
    press = { id: event.pointerId, from: pointOf(event), hole: holeAt(event, entry.live) };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!entry.draft || !event.isPrimary) return;
    const point = pointOf(event);
    const held = press?.hole;
    if (press && held && !press.ghost && distance(point, press.from) > DRAG_FROM) {
      if (!entry.draft.movable.includes(held)) return;
      entry.lift(held);
      press.ghost = board.ghost(held);
    }
    press?.ghost?.moveTo(point);
    if (press?.ghost || entry.draft.path.length === 1)
      entry.peek(holeAt(event, entry.destinations));
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { hole, ghost } = press;
    release();
    if (ghost) drop(entry, holeAt(event, [...entry.destinations, hole ?? ""]));
    else if (hole) entry.choose(hole);
    else entry.cancel();
  });

  // A finger on a piece or a destination is playing. Anywhere else, it may scroll the page.
  const holdPage = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && entry.live.includes(press?.hole ?? ""))
      event.preventDefault();
  };
  element.addEventListener("touchstart", holdPage, { passive: false });
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => press || release());
}

/**
 * The path was in view during the drag, so a drop plays at once.
 * @param {Entry} entry @param {string | null} hole
 */
function drop(entry, hole) {
  if (!hole || hole === entry.draft?.path[0]) return;
  if (!entry.draft?.pathTo(hole)) return entry.refuse(hole);
  entry.choose(hole);
  // Choosing the end of a suggestion has played it already.
  if (entry.draft?.isComplete) entry.confirm();
}
