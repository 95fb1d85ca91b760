/** @import { Setup, Surface } from "../game.js" */
/** @import { Board } from "./board.js" */
/** @import { Layout } from "./squares.js" */
import { t } from "../../base/i18n.js";
import { colorName } from "../../ui/colors.js";
import { SQUARE } from "./arrangement.js";
import { portrait } from "./art/figure.js";
import { centreOf } from "./marks.js";
import { placeOf, readPieces, seatOf, squareAt } from "./squares.js";
import { pieceName, squareName } from "./text.js";

/** The squares that each letter of a FEN's third field speaks of. */
const CASTLINGS = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

/** @param {{board: Board}} view @returns {Surface} */
export function surfaceOf({ board }) {
  const { layout, look } = board;
  const levels = squaresOf(layout);
  const isFen = levels.length === 1;
  const turns = look.sides.map(([initial]) => initial);
  return {
    element: board.element,
    places: levels.flat(2),
    palette: layout.pieces.flatMap(({ letter: capital, name }) =>
      [capital, capital.toLowerCase()].map((letter, seat) => ({
        letter,
        seat,
        label: t("chess.square.piece", {
          color: colorName(look.sides[seat]),
          piece: pieceName(letter, layout),
        }),
        picture: () => portrait(look.art[name], look.sides[seat]),
      })),
    ),
    spotOf(square) {
      const spot = board.spotOf(square);
      return { ...centreOf(spot), r: (SQUARE * spot.scale) / 2 };
    },
    king: pieceName(layout.pieces[0].letter, layout),
    nameOf: squareName,
    reveal(square) {
      const { focus } = board;
      board.enlarge(placeOf(square).level);
      return board.focus !== focus;
    },
    read(position) {
      const [turn, rights = ""] = position.split(" ").slice(levels.length);
      return {
        cells: readPieces(position, layout),
        turn: Math.max(0, turns.indexOf(turn)),
        rights: Object.keys(CASTLINGS).filter((right) => rights.includes(right)),
      };
    },
    write({ cells, turn, rights }) {
      const boards = levels.map((ranks) => ranks.map((rank) => writeRank(rank, cells)).join("/"));
      const rest = isFen ? [rights.join("") || "-", "-", 0, 1] : [];
      return [...boards, turns[turn], ...rest].join(" ");
    },
    draw: (cells) => board.setPieces(cells),
    rights: (cells, start) =>
      Object.entries(isFen ? CASTLINGS : {}).map(([right, squares]) => ({
        right,
        label: `${colorName(look.sides[seatOf(right)])} ${/k/i.test(right) ? "O-O" : "O-O-O"}`,
        fits: squares.every((square) => cells.get(square) === start.get(square)),
      })),
  };
}

/** By level and rank, in the order of a written position. @param {Layout} layout */
function squaresOf(layout) {
  const upTo = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index + 1);
  return upTo(layout.levels).map((level) =>
    upTo(layout.ranks)
      .reverse()
      .map((rank) =>
        upTo(layout.files).map((file) => squareAt({ level, file, rank }, layout) ?? ""),
      ),
  );
}

/** @param {string[]} squares @param {Setup["cells"]} cells */
function writeRank(squares, cells) {
  const letters = squares.map((square) => cells.get(square) ?? ".");
  return letters.join("").replace(/\.+/g, (gap) => String(gap.length));
}
