/** @import { Setup, Surface } from "../../../games/game.js" */
/** @import { Failure } from "../../../net/protocol.js" */
/** @import { Stage } from "../stage.js" */
import { Emitter } from "../../../base/emitter.js";
import { preview } from "../../../games/preview.js";
import { Refusal } from "../../../net/connection.js";
import { h } from "../../../ui/dom.js";
import { latestOnly } from "../latest.js";

export const HAND = "hand";
export const ERASER = "eraser";
const PAUSE_MS = 60;

/** @typedef {{fault: Failure | null, hasEnded: boolean}} Verdict What the server says of a position. */

/** A position that is set up by hand. The server says whether it is possible. */
export class Editor {
  element = h("div", { class: "replay-board" });
  changed = new Emitter();
  /** The board was made anew. */
  rebuilt = new Emitter();
  /** `HAND`, `ERASER`, or the letter of the piece that a tap puts down. */
  tool = HAND;
  /** @type {string | null} The place of the piece in the hand. */
  held = null;
  /** @type {string[]} The earlier positions. */
  past = [];
  surface;
  #stage;
  #check;

  /** @param {Stage} stage @param {string} position @param {Verdict} verdict */
  constructor(stage, position, verdict) {
    this.#stage = stage;
    this.signal = stage.signal;
    this.position = position;
    /** It trails the position by a moment. */
    this.verdict = verdict;
    this.surface = this.#createSurface();
    this.start = this.surface.read(stage.start.position);
    this.#check = latestOnly(PAUSE_MS, () => this.check(), this.signal);
    this.surface.draw(this.setup.cells);
  }

  /** A copy, to change and give to `change`. */
  get setup() {
    return this.surface.read(this.position);
  }

  /** Call `draw` now and after every change. @param {() => void} draw */
  render(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /** @param {string} tool */
  take(tool) {
    this.tool = tool;
    this.hold(null);
  }

  /** @param {string | null} place */
  hold(place) {
    this.held = place;
    this.changed.emit();
  }

  /** Use the tool on a place. @param {string} place */
  tap(place) {
    const { tool, held, surface } = this;
    const { cells } = this.setup;
    if (surface.toggle) surface.toggle(cells, place);
    else if (held) return this.move(held, place);
    else if (tool === HAND) return this.hold(cells.has(place) ? place : null);
    else if (tool === ERASER || cells.get(place) === tool) cells.delete(place);
    else cells.set(place, tool);
    this.change({ cells });
  }

  /** Two pieces change places. With no `to`, the piece leaves the board. @param {string} from @param {string | null} to */
  move(from, to) {
    if (from === to) return this.hold(null);
    const { cells } = this.setup;
    const [mover, other] = [cells.get(from), to && cells.get(to)];
    if (other) cells.set(from, other);
    else cells.delete(from);
    if (to && mover) cells.set(to, mover);
    this.change({ cells });
  }

  /** A right for which the pieces no longer stand is dropped. @param {Partial<Setup>} changes */
  change(changes) {
    const next = { ...this.setup, ...changes };
    const rights = (this.surface.rights?.(next.cells, this.start.cells) ?? [])
      .filter(({ right, fits }) => fits && next.rights.includes(right))
      .map(({ right }) => right);
    this.replace(this.surface.write({ ...next, rights }));
  }

  /** @param {string} position One that can be read. */
  replace(position) {
    if (position !== this.position) this.past.push(this.position);
    this.#show(position);
  }

  undo() {
    this.#show(this.past.pop() ?? this.position);
  }

  rotate() {
    this.#stage.rotate();
    this.surface = this.#createSurface();
    this.rebuilt.emit();
    this.#show(this.position);
  }

  /** Whether the position is possible. */
  async check() {
    const { position } = this;
    const verdict = await judge(this.#stage, position);
    if (position !== this.position) return false;
    this.verdict = verdict;
    this.changed.emit();
    return !verdict.fault;
  }

  /** @param {string} position */
  #show(position) {
    this.position = position;
    this.surface.draw(this.setup.cells);
    this.#check();
    this.hold(null);
  }

  /** @returns {Surface} */
  #createSurface() {
    const { game, kit, config } = this.#stage;
    const view = game.createView(config);
    this.element.replaceChildren(view.element);
    return kit.surfaceOf(view, config);
  }
}

/** @param {Stage} stage @param {string} position @returns {Promise<Verdict>} */
export async function judge({ game, options, signal }, position) {
  try {
    const { places } = await preview(game.id, { options, position }, signal);
    return { fault: null, hasEnded: places !== null };
  } catch (error) {
    if (!(error instanceof Refusal) || error.failure.code !== "bad_request") throw error;
    return { fault: error.failure, hasEnded: false };
  }
}

/** Whether the text is a position of these rules, possible or not. @param {Verdict} verdict */
export const isLegible = ({ fault }) =>
  !fault || ![undefined, "bad_setup", "unknown_piece"].includes(fault.reason);

/** Text as a phone's keyboard or a message may have left it. @param {string} text */
export const tidy = (text) => text.normalize("NFKC").trim().replace(/\s+/g, " ");
