/** @import { Spot } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
/** @import { Choice } from "./input.js" */
import { prefersReducedMotion } from "../../base/preferences.js";
import { playHop } from "../../base/sound.js";
import { fill, svg } from "../../ui/dom.js";
import { figure } from "./art/figure.js";
import { accent } from "./art/shapes.js";
import { placing } from "./level.js";

const SLIDE_MS = 240;
const FLIGHT_MS = 420;
const FIREBALL = [
  accent(
    "M50 88C22 88 18 60 32 42c2 8 5 11 9 12-3-18 3-32 16-42-2 18 21 28 21 50 0 16-12 26-28 26z",
  ),
];

/**
 * Play a move over the pieces as they stand. `settle` clears what it leaves.
 * @param {Board} board @param {Choice} choice @param {number} speed
 * @param {Spot} [dropped] Where a drag left the piece.
 */
export async function playMove(board, { from, to, kind, piece, captured, second }, speed, dropped) {
  const end = board.spotOf(to);
  const isFar = !from || board.levelOf(from) !== board.levelOf(to);
  const duration = prefersReducedMotion() ? 0 : (isFar ? FLIGHT_MS : SLIDE_MS) / speed;

  /** @param {SVGGElement} drawing @param {Spot} start @param {Spot} stop */
  const fly = (drawing, start, stop) => {
    const flier = board.air.appendChild(svg("g", {}, drawing));
    flier.style.transform = placing(stop);
    const keyframes = [start, stop].map((spot) => ({ transform: placing(spot) }));
    if (duration) flier.animate(keyframes, { duration: duration * 0.9, easing: "ease-in-out" });
  };
  /** @param {string} origin @param {string} target @param {Spot} [start] */
  const carry = (origin, target, start = board.spotOf(origin)) => {
    const letter = board.pieces.get(origin);
    board.pieceOn(origin)?.classList.add("away");
    if (letter) fly(board.draw(letter), start, board.spotOf(target));
  };

  if (second) carry(second.from, second.to);
  if (!from) {
    const spark = { x: end.x + 50 * end.scale, y: end.y + 90 * end.scale, scale: 0 };
    if (piece) fly(board.draw(piece), spark, end);
  } else if (kind === "afar") fly(figure(FIREBALL, "fire"), board.spotOf(from), end);
  else carry(from, to, dropped);
  if (captured) board.pieceOn(captured.square)?.classList.add("taken");

  // Unlike an animation, a timer also ends in a hidden tab.
  if (duration) await new Promise((resolve) => setTimeout(resolve, duration));
  playHop(captured ? 3 : 0);
}

/** End any move that is being played. @param {Board} board */
export function settle(board) {
  fill(board.air);
  board.setPieces(board.pieces);
}
