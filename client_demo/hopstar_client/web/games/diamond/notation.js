/** @import { Layout } from "./geometry.js" */

/** @typedef {{seat: number, king: boolean}} Piece */

/** @param {string} letter @returns {Piece} */
export function readPiece(letter) {
  return { seat: "abcdef".indexOf(letter.toLowerCase()), king: letter < "a" };
}

/** @param {string} position @param {Layout} layout @returns {Map<string, Piece>} By hole. */
export function readPieces(position, layout) {
  const cells = position.split(" ")[0].replaceAll("/", "");
  return new Map(
    layout.holes.flatMap(([hole], index) =>
      cells[index] === "." ? [] : [[hole, readPiece(cells[index])]],
    ),
  );
}

/** @param {string} move */
export const isSwap = (move) => move.includes("~");

/** @param {string} move */
export const holesOf = (move) => move.split(/[-~]/);

/** @param {string[]} path @param {boolean} [swap] */
export const writeMove = (path, swap) => path.join(swap ? "~" : "-");
