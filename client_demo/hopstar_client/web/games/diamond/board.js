/** @import { Layout, Point } from "./geometry.js" */
/** @import { Piece } from "./notation.js" */
/** @import { TrailKind } from "./trail.js" */
import { prefersReducedMotion } from "../../base/preferences.js";
import { playHop } from "../../base/sound.js";
import { token } from "../../ui/colors.js";
import { fill, svg } from "../../ui/dom.js";
import { drawEmptyBoard } from "./empty-board.js";
import { CENTRE, controlPoint, placeHoles } from "./geometry.js";
import { holesOf, isSwap } from "./notation.js";
import { drawSuggestion, drawTrail } from "./trail.js";

const MARGIN = 74;
const HOP_MS = 270;
export const CROWN = "M-25-25-33-60-15-46 0-68 15-46 33-60 25-25Q0-32-25-25Z";

/** @param {Point} point @param {number} [scale] */
const transformTo = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** The picture of a board: its pieces, a path and marks on holes. It takes no input. */
export class Board {
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  #colors;
  #layers = { under: svg("g"), pieces: svg("g"), trail: svg("g"), over: svg("g") };
  #advice = { under: svg("g"), over: svg("g") };
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();
  #moving = new AbortController();

  /** @param {{layout: Layout, colors: string[], viewpoint: number}} config */
  constructor({ layout, colors, viewpoint }) {
    this.#colors = colors;
    this.points = placeHoles(layout, viewpoint);
    const { under, pieces, trail, over } = this.#layers;
    const advice = this.#advice;
    const emptyBoard = drawEmptyBoard(layout, this.points, colors);
    this.element = svg(
      "svg",
      { class: "diamond" },
      svg(
        "g",
        { "aria-hidden": "true" },
        emptyBoard,
        under,
        advice.under,
        trail,
        pieces,
        over,
        advice.over,
      ),
    );
    this.crop([...this.points.keys()]);
  }

  /** @param {string} hole */
  at(hole) {
    return this.points.get(hole) ?? CENTRE;
  }

  /** Show just the part of the board that has these holes. @param {string[]} holes */
  crop(holes) {
    const [xs, ys] = [holes.map((hole) => this.at(hole).x), holes.map((hole) => this.at(hole).y)];
    const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
    const size = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN + 12 - top];
    this.element.setAttribute("viewBox", [left, top, ...size].join(" "));
  }

  /** @param {Map<string, Piece>} pieces */
  setPieces(pieces) {
    this.#moving.abort();
    this.pieces = pieces;
    // Kings come last, so that no neighbour hides a crown.
    const ordered = [...pieces].sort(([, a], [, b]) => Number(a.king) - Number(b.king));
    this.#drawn = new Map(ordered.map(([hole, piece]) => [hole, this.#drawPiece(hole, piece)]));
    fill(this.#layers.pieces, ...this.#drawn.values());
  }

  /** @param {{path: string[], seat: number, kind: TrailKind}} trail */
  setTrail({ path, seat, kind }) {
    const { trail, over } = this.#layers;
    const points = path.map((hole) => this.at(hole));
    const endsOnPiece = this.pieces.has(path[path.length - 1]);
    const isSwapping = kind === "plan" && endsOnPiece;
    // The review draws a move on the position before it.
    const isRecalled = kind === "played" && !endsOnPiece;
    const drawn = isSwapping ? "swap" : isRecalled ? "recalled" : kind;
    const color = this.#colors[seat];
    fill(trail, path.length > 1 && drawTrail(points, color, drawn));
    // The dots pass under the pieces, but a tag sits on its piece.
    fill(over, ...trail.querySelectorAll(".tag"));
    over.dataset.color = color;
  }

  /** @param {string[]} path Empty for no suggestion. */
  setSuggestion(path) {
    const { under, over } = this.#advice;
    fill(under, path.length > 1 && drawSuggestion(path.map((hole) => this.at(hole))));
    // A swap ends on a piece, which would hide its mark.
    fill(over, under.querySelector(".aim"));
  }

  /** @param {Record<string, Iterable<string>>} marks Holes by class. @param {number} [seat] */
  setMarks(marks, seat = 0) {
    const circles = Object.entries(marks).flatMap(([kind, holes]) =>
      Array.from(holes, (hole) => {
        const { x, y } = this.at(hole);
        const r = this.pieces.has(hole) ? 52 : 27;
        return svg("circle", { class: `mark ${kind}`, "data-mark": hole, cx: x, cy: y, r });
      }),
    );
    this.#layers.under.dataset.color = this.#colors[seat];
    fill(this.#layers.under, ...circles);
    const lifted = new Set(marks.selected);
    for (const [hole, piece] of this.#drawn) piece.classList.toggle("lifted", lifted.has(hole));
  }

  /** A copy of the piece on a hole, to follow a finger. @param {string} hole */
  ghost(hole) {
    const copy = svg(
      "g",
      { class: "ghost" },
      ...(this.#drawn.get(hole)?.cloneNode(true).childNodes ?? []),
    );
    this.element.append(copy);
    return {
      moveTo: (/** @type {Point} */ point) =>
        copy.style.setProperty("transform", transformTo(point, 1.3)),
      remove: () => copy.remove(),
    };
  }

  /**
   * Carry a piece along a move, one landing at a time.
   * @param {string} move @param {number} speed
   */
  async animate(move, speed) {
    const path = holesOf(move);
    const mover = this.#drawn.get(path[0]);
    if (!mover) return;
    this.#moving = new AbortController();
    const { signal } = this.#moving;
    const duration = prefersReducedMotion() ? 0 : (isSwap(move) ? 2 * HOP_MS : HOP_MS) / speed;
    const displaced = isSwap(move) && this.#drawn.get(path[1]);
    if (displaced) this.#carry(displaced, path[1], path[0], duration);
    for (let hop = 1; hop < path.length && !signal.aborted; hop++) {
      await this.#carry(mover, path[hop - 1], path[hop], duration);
      if (!signal.aborted) playHop(hop - 1);
    }
  }

  /**
   * @param {SVGGElement} piece
   * @param {string} start @param {string} end @param {number} duration
   */
  async #carry(piece, start, end, duration) {
    const [from, to] = [this.at(start), this.at(end)];
    const top = controlPoint(from, to);
    piece.style.transform = transformTo(to);
    if (!duration) return;
    this.#layers.pieces.append(piece);
    const keyframes = Array.from({ length: 11 }, (_, index) => {
      const [done, left] = [index / 10, 1 - index / 10];
      const along = (/** @type {"x" | "y"} */ axis) =>
        left * left * from[axis] + 2 * left * done * top[axis] + done * done * to[axis];
      return { transform: transformTo({ x: along("x"), y: along("y") }, 1 + 1.1 * done * left) };
    });
    piece.animate(keyframes, { duration: duration * 0.85, easing: "ease-in-out" });
    // Unlike the animation, a timer also ends in a hidden tab.
    await new Promise((resolve) => setTimeout(resolve, duration));
  }

  /** @param {string} hole @param {Piece} piece */
  #drawPiece(hole, { seat, king }) {
    const crown = king && svg("path", { class: "crown", d: CROWN });
    const body = svg("g", { class: "piece-body" }, token(this.#colors[seat]), crown);
    const piece = svg("g", { class: "piece", "data-piece": hole, "data-seat": seat }, body);
    piece.style.transform = transformTo(this.at(hole));
    return piece;
  }
}
