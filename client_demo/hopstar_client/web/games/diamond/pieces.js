/** @import { Frame } from "../../net/protocol.js" */
/** @import { PieceKind } from "../game.js" */
/** @import { Layout } from "./geometry.js" */
import { readPieces } from "./notation.js";

/**
 * What sets a piece apart from the rest of its army, as the board shows no holes' names.
 * @param {string} hole @param {Frame} frame @param {Layout} layout @returns {PieceKind}
 */
export function kindOfPiece(hole, { position }, layout) {
  const pieces = readPieces(position, layout);
  const piece = pieces.get(hole);
  if (!piece) return "plain";
  if (piece.king) return "king";
  const places = new Map(layout.holes.map(([name, across, row]) => [name, [across, row]]));
  const [apexAcross, apexRow] = places.get(layout.seats[piece.seat].apex) ?? [];
  /** @param {string} name */
  const stepsToGo = (name) => {
    const [across, row] = places.get(name) ?? [];
    const rows = Math.abs(row - apexRow);
    return Math.max(rows, (Math.abs(across - apexAcross) + rows) / 2);
  };
  const own = stepsToGo(hole);
  const others = [...pieces]
    .filter(([name, { seat }]) => seat === piece.seat && name !== hole)
    .map(([name]) => stepsToGo(name));
  if (own > Math.max(...others)) return "last";
  return own < Math.min(...others) ? "first" : "plain";
}
