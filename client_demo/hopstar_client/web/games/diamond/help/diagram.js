/** @import { Layout } from "../geometry.js" */
/** @import { Scene } from "./scenes.js" */
import { t } from "../../../base/i18n.js";
import { COLORS } from "../../../ui/colors.js";
import { h } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { Board } from "../board.js";
import { holesOf, readPiece } from "../notation.js";

const LINGER_MS = 900;

/**
 * A scene on the real board, with a button to play its move.
 * @param {Scene} scene @param {Layout} layout @param {string} label
 */
export function diagram({ pieces, crop, move, refusal, targets }, layout, label) {
  const board = new Board({ layout, colors: COLORS.slice(0, 2), viewpoint: 0 });
  const placed = new Map(
    Object.entries(pieces).flatMap(([letter, holes]) =>
      holes.split(" ").map((hole) => [hole, readPiece(letter)]),
    ),
  );
  board.crop(crop.split(" "));
  board.element.setAttribute("role", "img");
  board.element.setAttribute("aria-label", label);
  board.setPieces(placed);
  board.setMarks({ target: targets?.split(" ") ?? [] });
  const path = holesOf(move ?? "");
  board.setTrail({
    path,
    seat: placed.get(path[0])?.seat ?? 0,
    kind: refusal ? "refused" : "plan",
  });

  const figure = h("div", { class: "diagram" }, board.element);
  if (!move || refusal) return figure;
  let reset = 0;
  const onclick = async () => {
    clearTimeout(reset);
    board.setPieces(placed);
    await board.animate(move, 0.6);
    clearTimeout(reset);
    reset = setTimeout(() => board.setPieces(placed), LINGER_MS);
  };
  const name = t("diamond.help.show", { name: label });
  figure.append(h("button", { class: "button square", "aria-label": name, onclick }, icon("play")));
  return figure;
}
