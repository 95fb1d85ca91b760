/** @import { Commentary, Move } from "../game.js" */
/** @import { Frame } from "../../net/protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Layout } from "./squares.js" */
import { t } from "../../base/i18n.js";
import { kindOf, placeOf, readPieces, seatOf } from "./squares.js";

/** @param {string} letter @param {Layout} layout */
export function pieceName(letter, layout) {
  return t(`chess.piece.${kindOf(letter, layout).name}`);
}

/** How a piece moves, in two lines of a phone. @param {string} letter @param {Layout} layout */
export function briefOn(letter, layout) {
  const { name, levels } = kindOf(letter, layout);
  const key =
    name === "king" && levels.length > 1 ? "chess.brief.high_king" : `chess.brief.${name}`;
  return t(key);
}

/** A square as it is said aloud. @param {string} square */
export function squareName(square) {
  if (square.length === 2) return square;
  const level = t(`chess.level.${placeOf(square).level}`);
  return t("chess.square.on", { level, square: square.slice(1) });
}

/** The colour and name of what is on a square. @param {string} square @param {Board} board */
export function occupantOf(square, { pieces, layout, look }) {
  const letter = pieces.get(square);
  if (!letter) return t("chess.square.empty");
  const color = t(`color.${look.sides[seatOf(letter)]}`);
  return t("chess.square.piece", { color, piece: pieceName(letter, layout) });
}

/**
 * @param {Frame} frame @param {(seat: number) => string} nameOf @param {Layout} layout
 * @returns {Commentary}
 */
export function describe({ seat = 0, path = [], facts, position, finished }, nameOf, layout) {
  const { kind = "move", captured, check, placing } = facts;
  const [from, to = from] = path;
  const mover = readPieces(position, layout).get(kind === "afar" ? from : to) ?? "";
  const words = {
    name: nameOf(seat),
    piece: pieceName(mover, layout),
    from: squareName(from),
    to: squareName(to),
    victim: captured ? pieceName(captured.piece, layout) : "",
  };
  const said = t(`chess.said.${kind === "capture" ? "move" : kind}`, words);
  const move = [
    said,
    captured && t("chess.said.captured", words),
    check && t(finished.includes(2) ? "chess.said.mate" : "chess.said.check"),
  ];
  const notices = [
    ["afar", "exchange", "en_passant"].includes(kind) && t(`chess.notice.${kind}`, words),
    placing && t("chess.notice.rising", { name: nameOf(seatOf(placing)) }),
  ];
  return { move: move.filter(Boolean).join(" "), notices: notices.filter(Boolean) };
}

/** @param {Move} move @param {Frame} frame The one before it. @param {Layout} layout */
export function advise({ move, path }, { position }, layout) {
  const [from, to = from] = path;
  const pieces = readPieces(position, layout);
  const isPlacing = move.includes("@");
  const mover = isPlacing ? move[0] : (pieces.get(from) ?? "");
  const words = { piece: pieceName(mover, layout), from: squareName(from), to: squareName(to) };
  if (isPlacing) return t("chess.advice.placing", words);
  const other = pieces.get(to);
  if (other && seatOf(other) === seatOf(mover)) return t("chess.advice.exchange", words);
  const { moves, promotes_to } = kindOf(mover, layout);
  const promoted = promotes_to?.find((letter) => move.endsWith(letter.toLowerCase()));
  if (promoted)
    return t("chess.advice.promotion", { ...words, piece: pieceName(promoted, layout) });
  const changesLevel = placeOf(from).level !== placeOf(to).level;
  const isAfar = changesLevel && moves.some(({ mode }) => mode === "afar");
  return t(isAfar ? "chess.advice.afar" : "chess.advice.move", words);
}
