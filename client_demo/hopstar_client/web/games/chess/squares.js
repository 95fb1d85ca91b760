/**
 * The names of squares, and the pieces that a position puts on them.
 *
 * @typedef {{levels: number[][], offsets: number[][], mode: "any" | "move" | "capture" | "afar",
 *   reach: number, hops?: boolean, rank?: number, gate?: {end: "from" | "to", level: number},
 *   home?: string[]}} MoveRule
 * @typedef {{letter: string, name: string, levels: number[], moves: MoveRule[],
 *   promotes_to?: string[], exchanges?: boolean}} Kind
 * @typedef {{files: number, ranks: number, levels: number, pieces: Kind[]}} Layout
 * @typedef {{level: number, file: number, rank: number}} Place Each is counted from 1.
 * @typedef {Map<string, string>} Pieces The letter on each square that has one.
 */

export const FILES = "abcdefghijkl";

/** @param {string} square @returns {Place} */
export function placeOf(square) {
  const [file, rank] = square.slice(-2);
  const level = square.length > 2 ? Number(square[0]) : 1;
  return { level, file: FILES.indexOf(file) + 1, rank: Number(rank) };
}

/** The square's name, or null off the board. @param {Place} place @param {Layout} layout */
export function squareAt({ level, file, rank }, { files, ranks, levels }) {
  if (file < 1 || file > files || rank < 1 || rank > ranks) return null;
  return `${levels > 1 ? level : ""}${FILES[file - 1]}${rank}`;
}

/** Whether two squares touch on one level. @param {string} from @param {string} to */
export function isStep(from, to) {
  const [a, b] = [placeOf(from), placeOf(to)];
  return a.level === b.level && Math.hypot(a.file - b.file, a.rank - b.rank) < 2;
}

/** @param {string} position @param {Layout} layout @returns {Pieces} */
export function readPieces(position, layout) {
  const pieces = new Map();
  for (const [index, board] of position.split(" ").slice(0, layout.levels).entries()) {
    for (const [row, text] of board.split("/").entries()) {
      const cells = text.replace(/\d+/g, (gap) => ".".repeat(Number(gap)));
      for (const [column, letter] of [...cells].entries()) {
        const place = { level: index + 1, file: column + 1, rank: layout.ranks - row };
        if (letter !== ".") pieces.set(squareAt(place, layout), letter);
      }
    }
  }
  return pieces;
}

/** @param {string} letter */
export function seatOf(letter) {
  return letter === letter.toUpperCase() ? 0 : 1;
}

/** @param {string} letter @param {Layout} layout */
export function kindOf(letter, layout) {
  return /** @type {Kind} */ (layout.pieces.find((kind) => kind.letter === letter.toUpperCase()));
}

/**
 * A move that is not on offer, written so that the server refuses it for its real fault and not
 * for a missing last letter.
 * @param {string} from @param {string} to @param {Pieces} pieces @param {Layout} layout
 */
export function writeAttempt(from, to, pieces, layout) {
  if (layout.levels > 1) return `${from}-${to}`;
  const [mover = "", other] = [pieces.get(from), pieces.get(to)];
  const isFarRank = placeOf(to).rank === (seatOf(mover) ? 1 : layout.ranks);
  const promotion = isFarRank && kindOf(mover, layout).promotes_to?.[0].toLowerCase();
  const isExchange = other && seatOf(other) === seatOf(mover) && kindOf(other, layout).exchanges;
  return from + to + (promotion || (isExchange ? "s" : ""));
}
