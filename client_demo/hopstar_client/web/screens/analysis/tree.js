/**
 * The moves on an analysis board. The root is the first position, and has no move.
 *
 * @import { Branch } from "../../games/analysis-link.js"
 * @import { Frame, PreviewOk } from "../../net/protocol.js"
 *
 * @typedef {object} Node
 * @property {string} move
 * @property {Node | null} parent
 * @property {Node[]} children The first goes on with this line, and the others are variations.
 * @property {number} ply
 * @property {Frame} [frame] Once the server has played the move.
 * @property {Omit<PreviewOk, "frames">} [ahead] Its legal moves or its ending, once they are known.
 */

/** @param {Branch[]} branches @returns {Node} */
export function plant(branches) {
  /** @type {Node} */
  const root = { move: "", parent: null, children: [], ply: 0 };
  const waiting = [{ node: root, branches }];
  for (const { node, branches } of waiting) {
    for (const { move, children } of branches) {
      waiting.push({ node: add(node, move), branches: children });
    }
  }
  return root;
}

/** A new last alternative. @param {Node} parent @param {string} move */
export function add(parent, move) {
  /** @type {Node} */
  const node = { move, parent, children: [], ply: parent.ply + 1 };
  parent.children.push(node);
  return node;
}

/** The root, and every move from there to this one. @param {Node} node */
export function pathTo(node) {
  const path = [node];
  for (let { parent } = node; parent; { parent } = parent) path.push(parent);
  return path.reverse();
}

/** @param {Node} node */
export const movesTo = (node) =>
  pathTo(node)
    .slice(1)
    .map(({ move }) => move);

/** The last move of this one's line. @param {Node} node */
export function endOf(node) {
  let end = node;
  while (end.children.length) [end] = end.children;
  return end;
}

/** The first move of the variation that this one is in; none on the main line. @param {Node} node */
export const forkOf = (node) =>
  pathTo(node)
    .reverse()
    .find((step) => step.parent && step.parent.children[0] !== step);

/** Let this move's variation change places with the line that it branches from. @param {Node} node */
export function promote(node) {
  const fork = forkOf(node);
  if (!fork) return;
  remove(fork);
  insert(fork, 0);
}

/** @param {Node} node */
export function makeMain(node) {
  while (forkOf(node)) promote(node);
}

/** Take a move out, with all that follows it. It gives the move's place. @param {Node} node */
export function remove(node) {
  const place = node.parent?.children.indexOf(node) ?? -1;
  if (place >= 0) node.parent?.children.splice(place, 1);
  return place;
}

/** Put a move that was removed among its alternatives. @param {Node} node @param {number} place */
export function insert(node, place) {
  node.parent?.children.splice(place, 0, node);
}

/** Whether it has not been removed. @param {Node} node */
export const isRooted = (node) =>
  pathTo(node).every((step) => step.parent?.children.includes(step) ?? true);

/**
 * The next or previous alternative, at the nearest move on the way here that has any.
 * @param {Node} node @param {1 | -1} direction
 */
export function alternativeTo(node, direction) {
  const step = pathTo(node)
    .reverse()
    .find(({ parent }) => parent && parent.children.length > 1);
  const siblings = step?.parent?.children;
  return step && siblings?.at((siblings.indexOf(step) + direction) % siblings.length);
}
