/** @import { ViewConfig } from "../game.js" */
/** @import { Board } from "./board.js" */
/** @import { MoveInput } from "./input.js" */

import { t } from "../../base/i18n.js";
import { colorName } from "../../ui/colors.js";
import { svg } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { onKeys } from "../board-input.js";
import { nearest, SPACING } from "./geometry.js";

/**
 * A cursor for playing by keys alone.
 * @param {Board} board @param {MoveInput} input @param {ViewConfig} config
 */
export function listenToKeys(board, input, config) {
  const ring = board.element.appendChild(svg("circle", { class: "cursor", r: 54 }));
  let cursor = "";
  // Rows are staggered, so going up or down zigzags about the column where it began.
  let column = 0;

  /** @param {string} hole */
  const place = (hole) => {
    cursor = hole;
    ring.dataset.cursor = hole;
    ring.setAttribute("transform", `translate(${board.at(hole).x} ${board.at(hole).y})`);
  };

  /** @param {string | null | undefined} hole @param {boolean} [keepColumn] */
  const moveCursor = (hole, keepColumn) => {
    if (!hole) return;
    place(hole);
    if (!keepColumn) column = board.at(hole).x;
    if (input.draft?.path.length === 1) input.peek(hole);
    announce(describeHole(hole, board, input, config));
  };

  /** @param {number} direction */
  const across = (direction) => {
    const { x, y } = board.at(cursor);
    moveCursor(
      nearest(board.points, board.points.keys(), { x: x + direction * SPACING, y }, SPACING / 2),
    );
  };

  /** @param {number} direction */
  const down = (direction) => {
    const y = board.at(cursor).y + (direction * SPACING * Math.sqrt(3)) / 2;
    const row = [...board.points.keys()].filter((hole) => Math.abs(board.at(hole).y - y) < 10);
    moveCursor(nearest(board.points, row, { x: column, y }, Infinity), true);
  };

  /**
   * Go through the pieces that can move, or the chosen one's destinations.
   * @param {number} direction
   */
  const cycle = (direction) => {
    const holes = input.draft?.path.length ? input.destinations : (input.draft?.movable ?? []);
    holes.sort((a, b) => board.at(a).y - board.at(b).y || board.at(a).x - board.at(b).x);
    const index = holes.indexOf(cursor);
    moveCursor(holes.at(index < 0 ? Math.min(direction, 0) : (index + direction) % holes.length));
  };

  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    arrowup: () => down(-1),
    arrowdown: () => down(1),
    n: () => cycle(1),
    p: () => cycle(-1),
    enter: () => input.choose(cursor),
    " ": () => input.choose(cursor),
    backspace: () => input.retreat(),
    escape: () => input.cancel(),
  };

  place(config.layout.seats[config.viewpoint].home[0]);
  column = board.at(cursor).x;
  onKeys(board.element, actions);
}

/** @param {string} hole @param {Board} board @param {MoveInput} input @param {ViewConfig} config */
function describeHole(hole, board, input, { colors, layout, viewpoint }) {
  const piece = board.pieces.get(hole);
  const color = piece ? colorName(colors[piece.seat]) : "";
  const content = piece?.king ? "diamond.hole.king" : "diamond.hole.piece";
  const path = input.destinations.includes(hole) && input.draft?.pathTo(hole);
  return [
    hole,
    t(piece ? content : "diamond.hole.empty", { color }),
    layout.seats[viewpoint].goal.includes(hole) && t("diamond.hole.goal"),
    input.draft?.movable.includes(hole) && t("diamond.hole.movable"),
    path && t("diamond.hole.reachable", { path: path.join(", ") }),
  ]
    .filter(Boolean)
    .join(", ");
}
