/** @import { Board } from "./board.js" */
/** @import { Entry } from "./entry.js" */
import { t } from "../../base/areas.js";
import { announce } from "../../ui/notices.js";
import { placeOf, squareAt } from "./squares.js";
import { occupantOf, squareName } from "./words.js";

/** A cursor for playing by keys alone. @param {Board} board @param {Entry} entry */
export function listenToKeys(board, entry) {
  const { element, layout, isFlipped } = board;
  const forward = isFlipped ? -1 : 1;
  const start = { level: board.focus, file: 5, rank: isFlipped ? layout.ranks - 1 : 2 };
  let cursor = squareAt(start, layout) ?? "";

  /** @param {string | null | undefined} square */
  const visit = (square) => {
    if (!square) return;
    cursor = square;
    board.enlarge(placeOf(square).level);
    board.note("cursor", { marks: [["cursor", square]] });
    announce(describeSquare(square, board, entry));
  };

  /** @param {number} files @param {number} ranks @param {number} [level] */
  const step = (files, ranks, level = board.focus) => {
    const { file, rank } = placeOf(cursor);
    const place = { level, file: file + files * forward, rank: rank + ranks * forward };
    if (level >= 1 && level <= layout.levels) visit(squareAt(place, layout));
  };

  /** Go through the pieces that can move, or the chosen one's destinations. @param {number} way */
  const cycle = (way) => {
    const squares = (entry.destinations.length ? entry.destinations : entry.movable).sort();
    const index = squares.indexOf(cursor);
    visit(squares.at(index < 0 ? Math.min(way, 0) : (index + way) % squares.length));
  };

  const choose = () => (placeOf(cursor).level === board.focus ? entry.choose(cursor) : step(0, 0));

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
    backspace: () => entry.select(null),
    escape: () => entry.select(null),
  };

  board.note("cursor", { marks: [["cursor", cursor]] });
  element.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    element.classList.add("keyed");
    action();
  });
  element.addEventListener("pointerdown", () => element.classList.remove("keyed"));
}

/** @param {string} square @param {Board} board @param {Entry} entry */
function describeSquare(square, board, entry) {
  return [
    squareName(square),
    occupantOf(square, board),
    entry.isFrozen(square) && t("chess.square.frozen"),
    entry.movable.includes(square) && t("chess.square.movable"),
    entry.destinations.includes(square) && t("chess.square.reachable"),
  ]
    .filter(Boolean)
    .join(", ");
}
