/** @import { Legal } from "../../net/protocol.js" */
import { holesOf, isSwap, writeMove } from "./notation.js";

/** A move being put together from what `legal` lists. `path` is empty, a piece, or a whole move. */
export class Draft {
  /** @type {string[]} */
  path = [];
  /** @type {Map<string, Map<string, string>>} Each move, by its start and its end. */
  #moves = new Map();
  /** @type {Record<string, Record<string, string[]>>} */
  #hops;

  /** @param {Legal} legal */
  constructor({ moves, hops = {} }) {
    this.#hops = hops;
    for (const move of moves) {
      const path = holesOf(move);
      const ends = this.#moves.get(path[0]) ?? new Map();
      this.#moves.set(path[0], ends.set(path.at(-1), move));
    }
    this.swappers = new Set(moves.filter(isSwap).map((move) => holesOf(move)[0]));
  }

  /** The pieces that have a move. */
  get movable() {
    return [...this.#moves.keys()];
  }

  /** Where the chosen piece may end its turn. */
  get ends() {
    return [...(this.#moves.get(this.path[0])?.keys() ?? [])];
  }

  /** The landings one hop on from the end of the path, including those that are only passed. */
  get onward() {
    return this.#isChain()
      ? this.#hopsFrom(this.path[this.path.length - 1]).filter((hole) => !this.path.includes(hole))
      : [];
  }

  get isSwap() {
    return isSwap(this.#listed(this.path[1]) ?? "");
  }

  /** Whether the turn may end where the path does. */
  get isComplete() {
    return this.path.length > 1 && this.#listed(this.path[this.path.length - 1]) !== undefined;
  }

  get move() {
    return writeMove(this.path, this.isSwap);
  }

  /**
   * The path that choosing `hole` would leave: cut back to it, one hop longer, or else the
   * shortest there from the start. Null if the piece cannot get there.
   * @param {string} hole
   */
  pathTo(hole) {
    if (this.path.includes(hole)) return this.path.slice(0, this.path.indexOf(hole) + 1);
    const listed = this.#listed(hole);
    if (this.onward.includes(hole)) return [...this.path, hole];
    if (listed) return holesOf(listed);
    return this.#hopsFrom(this.path[0]).includes(hole) ? [this.path[0], hole] : null;
  }

  /** Whether a move joins the two ends of this path. @param {string[]} path */
  offers(path) {
    return this.#moves.get(path[0])?.has(path[path.length - 1]) ?? false;
  }

  /** The illegal move to an unreachable hole, for the server to explain. @param {string} hole */
  attemptAt(hole) {
    return writeMove([...(this.#isChain() ? this.path : this.path.slice(0, 1)), hole]);
  }

  #isChain() {
    const [start, first] = this.path;
    return this.path.length === 1 || this.#hopsFrom(start).includes(first);
  }

  /** @param {string} hole */
  #hopsFrom(hole) {
    return this.#hops[this.path[0]]?.[hole] ?? [];
  }

  /** @param {string} end */
  #listed(end) {
    return this.#moves.get(this.path[0])?.get(end);
  }
}
