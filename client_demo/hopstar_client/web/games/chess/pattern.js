/** @import { Board, Annotations } from "./board.js" */
/** @import { Layout, Pieces, Place, MoveRule } from "./squares.js" */
import { kindOf, placeOf, seatOf, squareAt } from "./squares.js";

/**
 * The squares that the layout's description of a piece points to, with what it may do on each.
 * It illustrates: check, freezing and the special moves are left to the server.
 * @param {string} square @param {Pieces} pieces @param {Layout} layout
 */
export function patternOf(square, pieces, layout) {
  const letter = pieces.get(square) ?? "";
  const seat = seatOf(letter);
  const from = placeOf(square);
  const ownRank = (/** @type {number} */ rank) => (seat ? layout.ranks + 1 - rank : rank);
  const isTaken = (/** @type {Place} */ place) => pieces.has(squareAt(place, layout) ?? "");
  /** @type {Map<string, MoveRule["mode"]>} */
  const pattern = new Map();

  /** @param {Place} to @param {MoveRule} rule */
  const add = (to, { mode, gate }) => {
    const target = squareAt(to, layout);
    if (!target || (gate && isTaken({ ...{ from, to }[gate.end], level: gate.level }))) return;
    const there = pieces.get(target);
    if (there && (mode === "move" || seatOf(there) === seat)) return;
    pattern.set(target, (pattern.get(target) ?? mode) === mode ? mode : "any");
  };

  for (const rule of kindOf(letter, layout).moves) {
    if (rule.rank && rule.rank !== ownRank(from.rank)) continue;
    for (const [, level] of rule.levels.filter(([start]) => start === from.level)) {
      for (const [files, ranks] of rule.offsets) {
        const ray = Array.from({ length: rule.reach }, (_, index) => ({
          level,
          file: from.file + files * (index + 1),
          rank: from.rank + ranks * (index + 1) * (seat ? -1 : 1),
        }));
        for (const to of landings(ray, ray.findIndex(isTaken), rule)) add(to, rule);
      }
      for (const home of (rule.home ?? []).map(placeOf)) {
        add({ ...home, rank: ownRank(home.rank) }, rule);
      }
    }
  }
  return pattern;
}

/** @param {Place[]} ray @param {number} obstacle Its index, or -1. @param {MoveRule} rule */
function landings(ray, obstacle, { hops }) {
  if (hops) return obstacle < 0 ? [] : ray.slice(obstacle + 1, obstacle + 2);
  return obstacle < 0 ? ray : ray.slice(0, obstacle + 1);
}

/**
 * A chosen piece's square and those in line with it, and if asked, the pattern of its moves.
 * @param {string} square @param {Board} board @param {boolean} withPattern
 */
export function selectionMarks(square, { pieces, layout, levels }, withPattern) {
  /** @type {Annotations["marks"]} */
  const marks = [["selected", square]];
  for (const { number } of levels) {
    if (number !== placeOf(square).level) marks.push(["shadow", number + square.slice(1)]);
  }
  for (const [target, mode] of withPattern ? patternOf(square, pieces, layout) : []) {
    marks.push([`way-${mode}`, target]);
  }
  return marks;
}
