/** @import { Spot } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { MoveInput } from "./input.js" */
import { svg } from "../../ui/dom.js";
import { follows, isNear } from "../../ui/double-tap.js";
import { SQUARE } from "./arrangement.js";
import { placing } from "./level.js";
import { centreOf } from "./marks.js";

/** @typedef {{id: number, from: DOMPoint, square: string | null, ghost?: SVGGElement}} Press */
/** @typedef {NonNullable<ReturnType<typeof aim>>} Target */

const DRAG_FROM = 0.4 * SQUARE;
// In pixels. A finger's tap on a square under this size is shown first, and played by a second.
const SURE_SIZE = 34;
// In pixels, from a destination's centre. It only matters where squares are smaller than a finger.
const FINGER_REACH = 22;

/**
 * Taps and drags.
 * @param {Board} board @param {MoveInput} input @param {(spot?: Spot) => void} onDrop
 */
export function listenToPointer(board, input, onDrop) {
  const { element } = board;
  /** @type {Press | null} */
  let press = null;
  /** @type {{event: PointerEvent, target: Target} | null} The last tap, if it moved the levels. */
  let shifting = null;

  /** @param {PointerEvent} event @param {DOMPoint} point */
  const tapAt = (event, point) => {
    const { focus } = board;
    let target = aim(board, input, point, event.pointerType !== "mouse");
    // The levels changed places under the finger, so a second tap there means the same square.
    if (shifting && isNear(event, shifting.event)) {
      const confirms = input.aimed === shifting.target.square && target?.level.number !== focus;
      if (follows(event, shifting.event) || (input.aimed && confirms)) target = shifting.target;
    }
    tap(board, input, target);
    shifting = target && board.focus !== focus ? { event, target } : null;
  };

  const release = () => {
    if (press?.ghost) board.pieceOn(press.square ?? "")?.classList.remove("held");
    press?.ghost?.remove();
    press = null;
  };

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    release();
    const from = board.pointOf(event);
    press = { id: event.pointerId, from, square: board.find(from)?.square ?? null };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId || !press.square) return;
    const { square, from } = press;
    const point = board.pointOf(event);
    if (!input.owns(square)) return;
    if (!press.ghost && Math.hypot(point.x - from.x, point.y - from.y) > DRAG_FROM) {
      input.select(square);
      board.pieceOn(square)?.classList.add("held");
      press.ghost = element.appendChild(svg("g", {}, board.draw(board.pieces.get(square) ?? "")));
    }
    press.ghost?.style.setProperty("transform", placing(heldAt(point)));
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { from, ghost, square } = press;
    const isFinger = event.pointerType !== "mouse";
    release();
    if (!ghost) return tapAt(event, from);
    shifting = null;
    if (input.selected !== square) return;
    onDrop(heldAt(board.pointOf(event)));
    drop(board, input, board.pointOf(event), isFinger);
    onDrop();
  });

  // A finger on the person's own piece is playing. Anywhere else, it may scroll the page.
  const holdPage = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && input.owns(press?.square ?? null)) event.preventDefault();
  };
  element.addEventListener("touchstart", holdPage, { passive: false });
  // Without this, the click that follows a tap would land on the chooser that the tap opened.
  element.addEventListener("touchend", (event) => input.isAsking && event.preventDefault());
  element.addEventListener("pointercancel", release);
}

/** @param {DOMPoint} point @returns {Spot} */
function heldAt({ x, y }) {
  const scale = 1.35;
  return { x: x - (SQUARE * scale) / 2, y: y - (SQUARE * scale) / 2, scale };
}

/** @param {Board} board @param {MoveInput} input @param {Target | null} target */
function tap(board, input, target) {
  if (!target) return input.select(null);
  const { level, square, isUnsure } = target;
  const wasSmall = level.number !== board.focus;
  const isDestination = input.destinations.includes(square ?? "");
  board.enlarge(level.number);
  if (!square) return;
  // On a small level, a tap that is not clearly on something only asks for a closer look.
  if (wasSmall && !isDestination && (isUnsure || !board.pieces.has(square))) return;
  input.choose(square, isUnsure);
}

/**
 * @param {Board} board
 * @param {MoveInput} input @param {DOMPoint} point @param {boolean} isFinger
 */
function drop(board, input, point, isFinger) {
  const found = aim(board, input, point, isFinger);
  if (!found?.square || found.square === input.selected) return;
  const { level, square, isUnsure } = found;
  const isBlind = isUnsure && level.number !== board.focus;
  if (isBlind) board.enlarge(level.number);
  input.drop(square, isBlind);
}

/**
 * The square that a pointer means: a finger's near miss goes to the nearest destination.
 * @param {Board} board @param {MoveInput} input @param {DOMPoint} point @param {boolean} isFinger
 */
function aim(board, input, point, isFinger) {
  const found = board.find(point);
  if (!found) return null;
  const { level, square } = found;
  const pixels = board.pixelsOn(level);
  const isUnsure = isFinger && pixels < SURE_SIZE;
  const isOnPiece = level.number === board.focus && board.pieces.has(square ?? "");
  if (!isUnsure || !square || isOnPiece) return { level, square, isUnsure };

  /** @param {string} target */
  const pixelsTo = (target) => {
    const { x, y } = centreOf(board.spotOf(target));
    return (Math.hypot(x - point.x, y - point.y) * pixels) / (SQUARE * level.spot.scale);
  };
  const [nearest] = input.destinations
    .filter((target) => board.levelOf(target) === level && pixelsTo(target) < FINGER_REACH)
    .sort((a, b) => pixelsTo(a) - pixelsTo(b));
  return { level, square: nearest ?? square, isUnsure };
}
