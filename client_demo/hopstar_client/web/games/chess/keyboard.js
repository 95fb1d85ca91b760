/** @import { Board } from "./board.js" */
/** @import { MoveInput } from "./input.js" */

import { t } from "../../base/i18n.js";
import { announce } from "../../ui/notices.js";
import { onKeys } from "../board-input.js";
import { placeOf, squareAt } from "./squares.js";
import { occupantOf, squareName } from "./text.js";

/** A cursor for playing by keys alone. @param {Board} board @param {MoveInput} input */
export function listenToKeys(board, input) {
  const { element, layout, isFlipped } = board;
  const forward = isFlipped ? -1 : 1;
  const start = { level: board.focus, file: 5, rank: isFlipped ? layout.ranks - 1 : 2 };
  let cursor = squareAt(start, layout) ?? "";

  /** @param {string | null | undefined} square */
  const moveCursor = (square) => {
    if (!square) return;
    cursor = square;
    board.enlarge(placeOf(square).level);
    board.annotate("cursor", { marks: [["cursor", square]] });
    announce(describeSquare(square, board, input));
  };

  /** @param {number} files @param {number} ranks @param {number} [level] */
  const step = (files, ranks, level = board.focus) => {
    const { file, rank } = placeOf(cursor);
    const place = { level, file: file + files * forward, rank: rank + ranks * forward };
    if (level >= 1 && level <= layout.levels) moveCursor(squareAt(place, layout));
  };

  /**
   * Go through the pieces that can move, or the chosen one's destinations.
   * @param {number} direction
   */
  const cycle = (direction) => {
    const squares = (input.destinations.length ? input.destinations : input.movable).sort();
    const index = squares.indexOf(cursor);
    moveCursor(
      squares.at(index < 0 ? Math.min(direction, 0) : (index + direction) % squares.length),
    );
  };

  const choose = () => (placeOf(cursor).level === board.focus ? input.choose(cursor) : step(0, 0));

  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: () => step(-1, 0),
    arrowright: () => step(1, 0),
    arrowup: () => step(0, 1),
    arrowdown: () => step(0, -1),
    ...Object.fromEntries(board.levels.map(({ number }) => [number, () => step(0, 0, number)])),
    n: () => cycle(1),
    p: () => cycle(-1),
    enter: choose,
    " ": choose,
    backspace: () => input.select(null),
    escape: () => input.select(null),
  };

  board.annotate("cursor", { marks: [["cursor", cursor]] });
  onKeys(element, actions);
}

/** @param {string} square @param {Board} board @param {MoveInput} input */
function describeSquare(square, board, input) {
  return [
    squareName(square),
    occupantOf(square, board),
    input.isFrozen(square) && t("chess.square.frozen"),
    input.movable.includes(square) && t("chess.square.movable"),
    input.destinations.includes(square) && t("chess.square.reachable"),
  ]
    .filter(Boolean)
    .join(", ");
}
