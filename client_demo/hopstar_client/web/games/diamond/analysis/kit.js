/** @import { Surface, ViewConfig } from "../../game.js" */
/** @import { Board } from "../board.js" */
/** @import { Layout } from "../geometry.js" */
import { t } from "../../../base/i18n.js";
import { colorName, token } from "../../../ui/colors.js";
import { svg } from "../../../ui/dom.js";
import { CROWN } from "../board.js";
import { distance, SPACING } from "../geometry.js";
import { readPiece } from "../notation.js";
import { curveThrough } from "../trail.js";

const LETTERS = "abcdef";

/** @param {{board: Board}} view @param {ViewConfig} config @returns {Surface} */
export function surfaceOf({ board }, { layout, options, colors }) {
  const { holes } = /** @type {Layout} */ (layout);
  const places = holes.map(([hole]) => hole);
  /** @param {string} letter */
  const offer = (letter) => {
    const { seat, king } = readPiece(letter);
    const color = colors[seat];
    return {
      letter,
      seat,
      label: t(king ? "diamond.hole.king" : "diamond.hole.piece", { color: colorName(color) }),
      picture: () =>
        svg(
          "svg",
          { class: "diamond", viewBox: "-60 -72 120 120", "aria-hidden": "true" },
          token(color),
          king && svg("path", { class: "crown", d: CROWN }),
        ),
    };
  };
  const plain = [...LETTERS.slice(0, colors.length)];
  return {
    element: board.element,
    places,
    palette: plain.flatMap((one) => (options.king ? [one, one.toUpperCase()] : one)).map(offer),
    king: t("diamond.king"),
    spotOf: (hole) => ({ ...board.at(hole), r: SPACING / 2 }),
    read(position) {
      const [rows, mover] = position.split(" ");
      const letters = [...rows.replaceAll("/", "")];
      return {
        cells: new Map(letters.flatMap((one, at) => (one === "." ? [] : [[places[at], one]]))),
        turn: Math.max(0, plain.indexOf(mover)),
        rights: [],
      };
    },
    write({ cells, turn }) {
      const letters = holes.map(([hole, , row], at) => {
        const beginsRow = at > 0 && row !== holes[at - 1][2];
        return (beginsRow ? "/" : "") + (cells.get(hole) ?? ".");
      });
      return `${letters.join("")} ${LETTERS[turn]}`;
    },
    draw(cells) {
      board.setPieces(new Map([...cells].map(([hole, letter]) => [hole, readPiece(letter)])));
    },
  };
}

/** @param {{board: Board}} view @param {string[][]} paths */
export function drawBest({ board }, paths) {
  const arrows = paths.map((path, rank) => {
    const points = path.map((hole) => board.at(hole));
    const [from, to] = points.slice(-2);
    // Where two moves end on one hole, the later one's number stands short of it.
    const shared = paths.slice(0, rank).filter((other) => other.at(-1) === path.at(-1)).length;
    const back = (shared * 0.62 * SPACING) / distance(from, to);
    const [x, y] = [to.x + (from.x - to.x) * back, to.y + (from.y - to.y) * back];
    const d = curveThrough(points);
    return svg(
      "g",
      { "data-rank": rank + 1 },
      svg("path", { class: "halo", d }),
      svg("path", { d }),
      svg("circle", { class: "from", cx: points[0].x, cy: points[0].y, r: 50 }),
      svg("circle", { cx: x, cy: y, r: 33 }),
      svg("text", { x, y, dy: "0.36em" }, String(rank + 1)),
    );
  });
  board.element.querySelector(".best-arrows")?.remove();
  const attributes = { class: "best-arrows", "aria-hidden": "true" };
  board.element.append(svg("g", attributes, ...arrows.reverse()));
}
