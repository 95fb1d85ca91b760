/** @import { Look } from "../board.js" */
/** @import { Mark } from "../marks.js" */
/** @import { Kind, Layout } from "../squares.js" */
import { hasString, t } from "../../../base/i18n.js";
import { fill, h, svg } from "../../../ui/dom.js";
import { portrait } from "../art/figure.js";
import { Board } from "../board.js";
import { MARKS } from "../marks.js";
import { selectionMarks } from "../pattern.js";
import { kindOf, placeOf, squareAt } from "../squares.js";
import { briefOn, pieceName } from "../text.js";

const HURDLES = ["d6", "g4", "b2"];

/**
 * Every piece of a game, and a board that shows the moves of the chosen one wherever it is put.
 * @param {Layout} layout @param {Look} look @param {string} first A piece's letter.
 */
export function explorer(layout, look, first) {
  const board = new Board({ layout, viewpoint: 0 }, look);
  const text = h("div", { class: "stack", "aria-live": "polite" });
  const levels = h("div", { class: "row" });
  const centre = { file: layout.files / 2, rank: layout.ranks / 2 };
  let kind = kindOf(first, layout);

  /** @param {string} square */
  const put = (square) => {
    const { level } = placeOf(square);
    const hurdles = kind.moves.some(({ hops }) => hops) ? HURDLES : [];
    board.setPieces(new Map(hurdles.map((hurdle) => [hurdle, "P"])).set(square, kind.letter));
    board.enlarge(level);
    board.annotate("pattern", { marks: selectionMarks(square, board, true) });
    for (const [index, button] of [...levels.children].entries()) {
      button.setAttribute("aria-pressed", String(kind.levels[index] === level));
    }
  };
  const putOn = (/** @type {number} */ level) => put(squareAt({ ...centre, level }, layout) ?? "");

  /** @param {Kind} chosen */
  const choose = (chosen) => {
    kind = chosen;
    const more = `${look.id}.more.${kind.name}`;
    const name = pieceName(kind.letter, layout);
    const words = hasString(more) ? t(more) : briefOn(kind.letter, layout);
    fill(text, h("div", {}, h("h3", {}, name), h("p", {}, words)));
    board.element.setAttribute("aria-label", name);
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", String(layout.pieces[index] === kind));
    }
    const onLevels = kind.levels.map((level) =>
      h("button", { class: "button", onclick: () => putOn(level) }, t(`chess.level.${level}`)),
    );
    fill(levels, ...(onLevels.length > 1 ? onLevels : []));
    putOn(busiestLevel(kind));
  };

  const buttons = layout.pieces.map((piece) =>
    h(
      "button",
      { class: "button", onclick: () => choose(piece) },
      portrait(look.art[piece.name], look.sides[0]),
      pieceName(piece.letter, layout),
    ),
  );
  board.element.setAttribute("role", "img");
  board.element.addEventListener("click", (event) => {
    const found = board.find(board.pointOf(event));
    if (found?.square && kind.levels.includes(found.level.number)) put(found.square);
    else if (found) board.enlarge(found.level.number);
  });
  choose(kind);
  return h(
    "div",
    { class: "chess-explorer card" },
    h("div", { class: "chess-piece-list" }, ...buttons),
    h("div", { class: "scene" }, h("div", { class: "chess-view" }, board.element)),
    h("div", { class: "stack" }, levels, text, legend(layout)),
  );
}

/** The level on which a piece has the most ways to move. @param {Kind} kind */
function busiestLevel({ levels, moves }) {
  /** @param {number} level */
  const count = (level) =>
    moves.flatMap((rule) =>
      rule.levels.filter(([from]) => from === level).flatMap(() => rule.offsets),
    ).length;
  return [...levels].sort((a, b) => count(b) - count(a))[0];
}

/** @param {Layout} layout */
function legend({ pieces }) {
  const modes = new Set(pieces.flatMap(({ moves }) => moves.map(({ mode }) => mode)));
  const keys = [...modes].map((mode) => {
    /** @type {Mark} */
    const mark = `way-${mode}`;
    const shape = svg("path", { "data-mark": mark, d: MARKS[mark][1] });
    const sample = svg(
      "svg",
      { class: "chess", viewBox: "0 0 100 100", "aria-hidden": "true" },
      shape,
    );
    return h("span", {}, sample, t(`chess.help.mode.${mode}`));
  });
  return h(
    "div",
    { class: "note" },
    h("p", { class: "chess-legend" }, ...keys),
    t("chess.help.try"),
  );
}
