/** @import { Move, ViewConfig, View } from "../game.js" */
/** @import { Frame } from "../../net/protocol.js" */
/** @import { Spot } from "./arrangement.js" */
/** @import { Look, Annotations } from "./board.js" */
/** @import { Choice } from "./input.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { Board } from "./board.js";
import { MoveInput } from "./input.js";
import { listenToKeys } from "./keyboard.js";
import { playMove, settle } from "./motion.js";
import { listenToPointer } from "./pointer.js";
import { isStep, readPieces } from "./squares.js";

// In pixels. A move that ends on squares smaller than this brings its level forward.
const LEGIBLE = 22;
const NO_ANNOTATIONS = { marks: [] };

/**
 * @param {ViewConfig} config @param {Look} look
 * @returns {View & {board: Board}}
 */
export function createView(config, look) {
  const board = new Board(config, look);
  const element = h("div", { class: "chess-view" }, board.element);
  const input = config.handlers && new MoveInput(board, config.handlers, element);
  /** @type {Spot | undefined} */
  let dropped;
  /** @type {Choice[]} */
  let offered = [];

  board.element.setAttribute("role", input ? "application" : "img");
  board.element.setAttribute("aria-label", t("chess.board", { game: t(`${look.id}.name`) }));
  if (input) {
    const keys = t(board.levels.length > 1 ? "chess.keys.levels" : "chess.keys");
    element.append(h("p", { id: "chess-keys", hidden: true }, keys));
    board.element.setAttribute("tabindex", "0");
    board.element.setAttribute("aria-describedby", "chess-keys");
    board.element.addEventListener("keyup", ({ key }) => {
      if (key === "Tab" && !input.selected) config.handlers?.prompt({ text: keys });
    });
    listenToKeys(board, input);
    listenToPointer(board, input, (spot) => {
      dropped = spot;
    });
  }
  if (board.levels.length > 1) {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) board.fit(contentRect.height / contentRect.width);
    });
    observer.observe(element);
  }

  /**
   * Enlarge a square's level if it is too small. Pictures take no input, so they stay fixed.
   * @param {string} [square]
   */
  const follow = (square) => {
    const level = input && square ? board.levelOf(square) : null;
    if (level && board.pixelsOn(level) < LEGIBLE) board.enlarge(level.number);
  };

  return {
    element,
    board,
    show(frame) {
      board.pieces = readPieces(frame.position, board.layout);
      settle(board);
      follow(frame.facts.check ?? frame.path?.at(-1));
      board.annotate("suggestion", NO_ANNOTATIONS);
      board.annotate("frame", annotationsOf(frame, board));
      input?.setFrame(frame);
    },
    animate(move, speed) {
      const choice = offered.find((one) => one.move === move.move) ?? choiceOf(move, board);
      settle(board);
      follow(move.path.at(-1));
      board.annotate("suggestion", NO_ANNOTATIONS);
      offered = [];
      return playMove(board, choice, speed, dropped);
    },
    offer(legal) {
      if (legal) offered = legal.choices;
      input?.offer(legal);
    },
    suggest(move) {
      const [from, to] = move?.path ?? [];
      follow(from);
      board.annotate("suggestion", {
        marks: move?.path.map((square) => ["suggested", square]) ?? [],
        arrows: to ? [["suggested", from, to]] : [],
      });
    },
  };
}

/** The last move, check and frozen pieces. @param {Frame} frame @param {Board} board */
function annotationsOf({ path = [], facts }, board) {
  const [from, to] = path;
  /** @type {Required<Annotations>} */
  const { marks, arrows } = { marks: path.map((square) => ["last", square]), arrows: [] };
  if (facts.check) marks.push(["check", facts.check]);
  for (const square of facts.frozen ?? []) marks.push(["frozen", square], ["frost", square]);
  if (to && facts.kind === "afar") marks.push(["struck", to]);
  // Two tinted squares are easy to miss among three boards, but an arrow would hide a step.
  if (to && board.levels.length > 1 && !isStep(from, to)) {
    arrows.push([facts.kind === "afar" ? "afar" : "last", from, to]);
  }
  return { marks, arrows };
}

/** What a move does, from the facts that come with it. @param {Move} move @param {Board} board */
function choiceOf({ move, path, facts }, { pieces }) {
  const to = path[path.length - 1];
  const captured = pieces.has(to) && !facts ? { square: to, piece: pieces.get(to) } : undefined;
  return /** @type {Choice} */ ({
    move,
    from: path.length > 1 ? path[0] : null,
    to,
    captured,
    ...facts,
  });
}
