/** @import { ViewConfig, View } from "../game.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { Board } from "./board.js";
import { MoveInput } from "./input.js";
import { listenToKeys } from "./keyboard.js";
import { readPieces } from "./notation.js";
import { listenToPointer } from "./pointer.js";

/** @param {ViewConfig} config @returns {View & {board: Board}} */
export function createView(config) {
  const board = new Board(config);
  const input = config.handlers && new MoveInput(board, config, config.handlers);
  const element = h("div", { class: "diamond-view" }, board.element);
  board.element.setAttribute("role", input ? "application" : "img");
  board.element.setAttribute("aria-label", t("diamond.board"));
  if (input) {
    element.append(h("p", { id: "diamond-keys", class: "diamond-keys" }, t("diamond.keys")));
    board.element.setAttribute("tabindex", "0");
    board.element.setAttribute("aria-describedby", "diamond-keys");
    listenToPointer(board, input);
    listenToKeys(board, input, config);
  }
  /** @type {View["suggest"]} */
  const suggest = (move) => {
    if (input) input.suggest(move);
    else board.setSuggestion(move?.path ?? []);
  };
  return {
    element,
    suggest,
    board,
    show(frame) {
      suggest(null);
      board.setPieces(readPieces(frame.position, config.layout));
      if (input) input.setFrame(frame);
      else board.setTrail({ path: frame.path ?? [], seat: frame.seat ?? 0, kind: "played" });
    },
    animate({ move, path }, speed) {
      suggest(null);
      board.setMarks({});
      board.setTrail({ path, seat: board.pieces.get(path[0])?.seat ?? 0, kind: "plan" });
      return board.animate(move, speed);
    },
    offer: (legal) => input?.offer(legal),
  };
}
