/** @import { Setting, View } from "../game.js" */
import { t } from "../../base/areas.js";
import { h } from "../../ui/dom.js";
import { Board } from "./board.js";
import { Entry } from "./entry.js";
import { listenToKeys } from "./keyboard.js";
import { readPieces } from "./notation.js";
import { listenToPointer } from "./pointer.js";

/** @param {Setting} setting @returns {View & {board: Board}} */
export function createView(setting) {
  const board = new Board(setting);
  const entry = setting.host && new Entry(board, setting, setting.host);
  const element = h("div", { class: "diamond-view" }, board.element);
  board.element.setAttribute("role", entry ? "application" : "img");
  board.element.setAttribute("aria-label", t("diamond.board"));
  if (entry) {
    element.append(h("p", { id: "diamond-keys", class: "diamond-keys" }, t("diamond.keys")));
    board.element.setAttribute("tabindex", "0");
    board.element.setAttribute("aria-describedby", "diamond-keys");
    listenToPointer(board, entry);
    listenToKeys(board, entry, setting);
  }
  /** @type {View["suggest"]} */
  const suggest = (move) => {
    if (entry) entry.suggest(move);
    else board.setSuggestion(move?.path ?? []);
  };
  return {
    element,
    suggest,
    board,
    show(frame) {
      suggest(null);
      board.setPieces(readPieces(frame.position, setting.layout));
      if (entry) entry.setFrame(frame);
      else board.setTrail({ path: frame.path ?? [], seat: frame.seat ?? 0, kind: "played" });
    },
    animate({ move, path }, speed) {
      suggest(null);
      board.setMarks({});
      board.setTrail({ path, seat: board.pieces.get(path[0])?.seat ?? 0, kind: "plan" });
      return board.animate(move, speed);
    },
    offer: (legal) => entry?.offer(legal),
  };
}
