/**
 * The address of the analysis board, which holds all that is on it.
 *
 * @import { Options } from "../net/protocol.js"
 * @typedef {{move: string, children: Branch[]}} Branch The first child goes on with its line.
 *
 * @typedef {object} Scene
 * @property {string} game
 * @property {Options} [options]
 * @property {string} [position] The first one, by default the usual start.
 * @property {string[]} [moves] One line. For several, give `branches` instead.
 * @property {Branch[]} [branches]
 * @property {number} [at] The move that is shown, counted from 1 in the order written; by default
 *   the end of the main line.
 * @property {string[]} [colors]
 * @property {number} [viewpoint]
 * @property {boolean} [edit] Open the editor.
 * @property {boolean} [quiet] Hide the best moves.
 */
import { MOST_MOVES } from "../net/limits.js";

export const MOST_CHARACTERS = 24_000;
/** What a long game leaves free for variations. */
const SPARE_MOVES = 400;

/** @param {Scene} scene */
export function analysisLink(scene) {
  const { options = {}, moves = [], branches = chain(moves), viewpoint, edit, quiet } = scene;
  const fields = {
    rules: Object.entries(options)
      .map(([name, value]) => `${name}:${value}`)
      .join(";"),
    position: scene.position?.replaceAll(" ", "_"),
    colors: scene.colors?.join(),
    view: viewpoint,
    edit: edit && 1,
    quiet: quiet && 1,
    moves: writeLine(branches),
  };
  const query = Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${encode(String(value))}`);
  // It is always last, as chat programs leave a closing bracket or a dot out of a link.
  query.push(`at=${scene.at ?? orderOf(branches).indexOf(mainLine(branches).slice(-1)[0]) + 1}`);
  return `/#/analysis/${scene.game}?${query.join("&")}`;
}

/**
 * A game at one of its moves. Of a long one, only the moves around that go along.
 * @param {{game: {id: string, sides?: string[]}, options: Options, colors: string[],
 *   frames: {position: string, move?: string}[]}} timeline
 * @param {number} ply @param {number} [viewpoint]
 */
export function linkToMove({ game, options, colors, frames }, ply, viewpoint) {
  const most = MOST_MOVES - SPARE_MOVES;
  const from = Math.max(0, Math.min(ply - most / 2, frames.length - 1 - most));
  const [{ position }, ...later] = frames.slice(from, from + most + 1);
  const moves = later.map(({ move }) => move ?? "");
  const scene = { game: game.id, options, position, moves, at: ply - from, viewpoint };
  return analysisLink(game.sides ? scene : { ...scene, colors });
}

/**
 * What an address holds, or null if it is past the limits or its brackets do not match.
 * @param {string} game @param {string} query
 * @returns {(Scene & {branches: Branch[]}) | null}
 */
export function readLink(game, query) {
  if (query.length > MOST_CHARACTERS) return null;
  const fields = new URLSearchParams(query);
  const branches = readLine(fields.get("moves") ?? "");
  const rules = [...(fields.get("rules") ?? "").matchAll(/(\w+):(.*?)(?=[;,]\w+:|$)/g)];
  const count = (/** @type {string} */ name) =>
    /^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined;
  return (
    branches && {
      game,
      options: Object.fromEntries(rules.map(([, name, text]) => [name, readOption(text)])),
      position: fields.get("position")?.replaceAll("_", " ") || undefined,
      branches,
      at: count("at"),
      colors: fields.get("colors")?.split(","),
      viewpoint: count("view"),
      edit: fields.has("edit"),
      quiet: fields.has("quiet"),
    }
  );
}

/**
 * Every move in the order written: a move, its alternatives with all that follows them, and then
 * what follows the move itself.
 * @template {{children: Node[]}} Node
 * @param {Node[]} branches @returns {Node[]}
 */
export function orderOf(branches) {
  return mainLine(branches).flatMap((move, index, line) => {
    const [, ...others] = index ? line[index - 1].children : branches;
    return [move, ...others.flatMap((other) => orderOf([other]))];
  });
}

/** @template {{children: Node[]}} Node @param {Node[]} branches */
export function mainLine(branches) {
  const line = [];
  for (let [move] = branches; move; [move] = move.children) line.push(move);
  return line;
}

/** @param {string[]} moves @returns {Branch[]} */
function chain(moves) {
  return moves.reduceRight((children, move) => [{ move, children }], /** @type {Branch[]} */ ([]));
}

/** As in `a,b(c,d)(e),f`, where c and e are played instead of b. @param {Branch[]} branches @returns {string} */
function writeLine(branches) {
  const written = mainLine(branches).map(({ move }, index, line) => {
    const [, ...others] = index ? line[index - 1].children : branches;
    return move + others.map((other) => `(${writeLine([other])})`).join("");
  });
  return written.join();
}

/** @param {string} text */
function readLine(text) {
  /** @type {Branch[]} */
  const branches = [];
  /** @type {{next: Branch[], last?: Branch[]}[]} Where each open line's next and last moves go. */
  const open = [{ next: branches }];
  let count = 0;
  for (const [token] of text.matchAll(/[()]|[^(),]+/g)) {
    const line = open[open.length - 1];
    if (token === "(") {
      if (!line.last) return null;
      open.push({ next: line.last });
    } else if (token === ")") {
      if (open.pop() && !open.length) return null;
    } else {
      if (++count > MOST_MOVES) return null;
      const branch = { move: token, children: [] };
      line.next.push(branch);
      Object.assign(line, { last: line.next, next: branch.children });
    }
  }
  return open.length === 1 ? branches : null;
}

/** @param {string} text */
function readOption(text) {
  if (text === "true" || text === "false") return text === "true";
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** What is safe after a `#` stays legible. @param {string} text */
function encode(text) {
  return encodeURIComponent(text).replace(/%(2C|2F|3A|3B|40)/g, decodeURIComponent);
}
