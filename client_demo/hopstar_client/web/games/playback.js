/** @import { Move, View } from "./game.js" */
/** @import { Frame } from "../net/protocol.js" */
import { Emitter } from "../base/emitter.js";

const LONGEST_QUEUE = 5;

/** Shows frames on a board one after another, each after the animation of its move. */
export class Playback {
  /** The frame on the board, which trails the room's while moves are animated. */
  frame;
  /** @type {Emitter<Frame>} A move has reached the board. */
  landed = new Emitter();
  changed = new Emitter();
  #view;
  /** @type {Frame[]} */
  #queue = [];
  /** @type {{move: string, done: Promise<void>} | null} */
  #early = null;
  #run = new AbortController();

  /** @param {View} view @param {Frame} frame */
  constructor(view, frame) {
    this.#view = view;
    this.frame = frame;
    view.show(frame);
  }

  get isIdle() {
    return this.#queue.length === 0;
  }

  /** The frame that will be on the board once it is idle. */
  get latest() {
    return this.#queue.at(-1) ?? this.frame;
  }

  /**
   * Show a frame now, dropping any that wait.
   * @param {Frame} frame @param {View} [view] A new board.
   */
  jump(frame, view = this.#view) {
    this.#run.abort();
    this.#view = view;
    this.#queue = [];
    this.#early = null;
    this.#show(frame);
  }

  /** @param {Frame} frame @param {boolean} hurry Skip the animation, and all that wait. */
  push(frame, hurry) {
    if (hurry || this.#queue.length >= LONGEST_QUEUE) {
      this.jump(frame);
      this.landed.emit(frame);
    } else if (this.#queue.push(frame) === 1) {
      this.#drain();
    }
  }

  /** Start the person's own move before the server has confirmed it. @param {Move} move */
  anticipate(move) {
    this.#early = { move: move.move, done: this.#view.animate(move, 1) };
  }

  /** Put back an anticipated move that did not happen. */
  retract() {
    if (this.#early) this.jump(this.frame);
  }

  async #drain() {
    this.#run = new AbortController();
    const { signal } = this.#run;
    while (!this.isIdle) {
      const [frame] = this.#queue;
      await this.#animate(frame);
      if (signal.aborted) return;
      this.#queue.shift();
      this.#show(frame);
      this.landed.emit(frame);
    }
  }

  /** @param {Frame} frame */
  #animate({ move = "", path = [], facts }) {
    const early = this.#early;
    this.#early = null;
    if (early?.move === move) return early.done;
    if (early) this.#view.show(this.frame);
    return this.#view.animate({ move, path, facts }, this.#queue.length);
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.#view.show(frame);
    this.changed.emit();
  }
}
