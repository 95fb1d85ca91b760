/** @import { Branch } from "../../games/analysis-link.js" */
/** @import { Frame, PreviewOk } from "../../net/protocol.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Node } from "./tree.js" */

import { Emitter } from "../../base/emitter.js";
import { t } from "../../base/i18n.js";
import { MOST_CHARACTERS, orderOf } from "../../games/analysis-link.js";
import { preview } from "../../games/preview.js";
import { Refusal } from "../../net/connection.js";
import { MOST_MOVES } from "../../net/limits.js";
import { toast } from "../../ui/notices.js";
import { add, endOf, isRooted, movesTo, pathTo, plant, remove } from "./tree.js";

/** The tree of moves, with what the server says that each leads to. */
export class Variations {
  /** A move was added, removed or reordered. */
  changed = new Emitter();
  /** @type {Emitter<Node[]>} These moves' frames have come. */
  loaded = new Emitter();
  #stage;

  /** @param {Stage} stage @param {PreviewOk} first @param {Branch[]} branches */
  constructor(stage, { frames, ...ahead }, branches) {
    this.#stage = stage;
    this.root = Object.assign(plant(branches), { frame: frames[0], ahead });
  }

  /** The root, then every move in the order of a link. @returns {Node[]} */
  get nodes() {
    return [this.root, ...orderOf(this.root.children)];
  }

  /** The address that shows this move. @param {Node} node */
  link(node) {
    const { frame, children: branches } = this.root;
    return this.#stage.link({ position: frame.position, branches, at: this.nodes.indexOf(node) });
  }

  /** Fetch the frames of this move's line. It is cut where it breaks the rules. @param {Node} node */
  async load(node) {
    while (!node.frame && isRooted(node)) {
      const line = pathTo(endOf(node));
      try {
        const { frames, ...ahead } = await this.#preview(movesTo(endOf(node)));
        const waiting = line.filter(({ frame }) => !frame);
        for (const step of waiting) step.frame = frames[step.ply];
        line[line.length - 1].ahead = ahead;
        this.loaded.emit(waiting);
      } catch (error) {
        if (!(error instanceof Refusal) || error.failure.ply === undefined) throw error;
        remove(line[error.failure.ply + 1]);
        toast(t("analysis.cut"));
        this.changed.emit();
      }
    }
  }

  async loadAll() {
    for (const node of this.nodes) await this.load(node);
  }

  /** Fetch the legal moves after this one. They do not depend on the way there. @param {Node} node */
  async lookAhead(node) {
    const { game, options, signal } = this.#stage;
    const { position } = /** @type {Frame} */ (node.frame);
    node.ahead ??= await preview(game.id, { options, position }, signal);
  }

  /**
   * The answer to `from` that this move makes, or in words why there is no room for it.
   * @param {Node} from @param {string} move @returns {Promise<Node | string>}
   */
  async play(from, move) {
    const known = from.children.find((child) => child.move === move);
    if (known) return this.load(known).then(() => known);
    const full = t("analysis.full", { count: MOST_MOVES });
    const isTooLong = this.link(from).length + move.length + "(,)".length > MOST_CHARACTERS;
    if (this.nodes.length > MOST_MOVES || isTooLong) return full;
    // The whole line goes along, as repetitions and the order of finishing depend on it.
    const { frames, ...ahead } = await this.#preview([...movesTo(from), move]);
    const frame = frames[frames.length - 1];
    const twin = from.children.find((child) => child.frame?.position === frame.position);
    if (twin) return twin;
    const node = Object.assign(add(from, move), { frame, ahead });
    this.changed.emit();
    return node;
  }

  /** @param {string[]} moves */
  #preview(moves) {
    const { game, options, signal } = this.#stage;
    return preview(game.id, { options, position: this.root.frame.position, moves }, signal);
  }
}
