/** @import { Setting } from "../game.js" */
/** @import { Board } from "./board.js" */
/** @import { Entry } from "./entry.js" */
import { t } from "../../base/areas.js";
import { svg } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { colorName } from "../../ui/token.js";
import { nearest, SPACING } from "./geometry.js";

/**
 * A cursor for playing by keys alone.
 * @param {Board} board @param {Entry} entry @param {Setting} setting
 */
export function listenToKeys(board, entry, setting) {
  const ring = board.element.appendChild(svg("circle", { class: "cursor", r: 54 }));
  let cursor = "";
  // Rows are staggered, so going up or down zigzags about the column where it began.
  let column = 0;

  /** @param {string} hole */
  const place = (hole) => {
    cursor = hole;
    ring.dataset.cursor = hole;
    ring.setAttribute("transform", `translate(${board.at(hole).x} ${board.at(hole).y})`);
  };

  /** @param {string | null | undefined} hole @param {boolean} [keepColumn] */
  const visit = (hole, keepColumn) => {
    if (!hole) return;
    place(hole);
    if (!keepColumn) column = board.at(hole).x;
    if (entry.draft?.path.length === 1) entry.peek(hole);
    announce(describeHole(hole, board, entry, setting));
  };

  /** @param {number} way */
  const across = (way) => {
    const { x, y } = board.at(cursor);
    visit(nearest(board.points, board.points.keys(), { x: x + way * SPACING, y }, SPACING / 2));
  };

  /** @param {number} way */
  const down = (way) => {
    const y = board.at(cursor).y + (way * SPACING * Math.sqrt(3)) / 2;
    const row = [...board.points.keys()].filter((hole) => Math.abs(board.at(hole).y - y) < 10);
    visit(nearest(board.points, row, { x: column, y }, Infinity), true);
  };

  /** Go through the pieces that can move, or the chosen one's destinations. @param {number} way */
  const cycle = (way) => {
    const holes = entry.draft?.path.length ? entry.destinations : (entry.draft?.movable ?? []);
    holes.sort((a, b) => board.at(a).y - board.at(b).y || board.at(a).x - board.at(b).x);
    const index = holes.indexOf(cursor);
    visit(holes.at(index < 0 ? Math.min(way, 0) : (index + way) % holes.length));
  };

  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: () => across(-1),
    arrowright: () => across(1),
    arrowup: () => down(-1),
    arrowdown: () => down(1),
    n: () => cycle(1),
    p: () => cycle(-1),
    enter: () => entry.choose(cursor),
    " ": () => entry.choose(cursor),
    backspace: () => entry.retreat(),
    escape: () => entry.cancel(),
  };

  place(setting.layout.seats[setting.viewpoint].home[0]);
  column = board.at(cursor).x;
  board.element.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    board.element.classList.add("keyed");
    action();
  });
  board.element.addEventListener("pointerdown", () => board.element.classList.remove("keyed"));
}

/** @param {string} hole @param {Board} board @param {Entry} entry @param {Setting} setting */
function describeHole(hole, board, entry, { colors, layout, viewpoint }) {
  const piece = board.pieces.get(hole);
  const color = piece ? colorName(colors[piece.seat]) : "";
  const content = piece?.king ? "diamond.hole.king" : "diamond.hole.piece";
  const path = entry.destinations.includes(hole) && entry.draft?.pathTo(hole);
  return [
    hole,
    t(piece ? content : "diamond.hole.empty", { color }),
    layout.seats[viewpoint].goal.includes(hole) && t("diamond.hole.goal"),
    entry.draft?.movable.includes(hole) && t("diamond.hole.movable"),
    path && t("diamond.hole.reachable", { path: path.join(", ") }),
  ]
    .filter(Boolean)
    .join(", ");
}
