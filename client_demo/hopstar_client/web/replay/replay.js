/** @import { Move, Prompt } from "../games/game.js" */
/** @import { Timeline } from "./timeline.js" */
import { Emitter } from "../base/emitter.js";
import { t } from "../base/i18n.js";
import { Playback } from "../games/playback.js";
import { h } from "../ui/dom.js";

const PAUSE_MS = 550;

/** A board that steps, jumps or plays through a game's timeline. */
export class Replay {
  element = h("div", { class: "replay-board" });
  /** `ply`, `isPlaying`, `prompt` or the timeline changed. */
  changed = new Emitter();
  /** The person, or autoplay, went to another move. */
  seeked = new Emitter();
  /** The number of moves made in the position on the board, or on its way there. */
  ply;
  isPlaying = false;
  /** @type {Prompt | null} What the board says of a piece that was tapped. */
  prompt = null;
  /** The seat that is drawn at the bottom. */
  viewpoint;
  #view;
  #playback;
  /** The timeline's frames, as they were before its latest change. */
  #known;
  #isComparing = false;
  /** @type {number | undefined} */
  #timer;

  /** @param {Timeline} timeline @param {number} ply @param {AbortSignal} signal */
  constructor(timeline, ply, signal) {
    this.timeline = timeline;
    this.signal = signal;
    this.ply = this.#clamp(ply);
    this.#known = timeline.frames;
    this.viewpoint = timeline.ownSeat ?? 0;
    this.#view = this.#createView();
    this.#playback = new Playback(this.#view, this.frame);
    this.#playback.landed.on(() => this.#playOn(), signal);
    timeline.changed.on(() => this.#follow(), signal);
    signal.addEventListener("abort", () => this.#setPlaying(false));
  }

  get frame() {
    return this.timeline.frames[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.timeline.length;
  }

  /** Call `draw` now and after every change. @param {() => void} draw */
  render(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /** The next move is animated, and any other is shown at once. @param {number} ply */
  goTo(ply, animate = true) {
    this.#setPlaying(false);
    this.#seek(this.#clamp(ply), animate);
  }

  /**
   * Show the position before a move, with its path and a better one.
   * @param {number} ply @param {Move} better
   */
  compare(ply, better) {
    this.goTo(ply, false);
    const { seat, path } = this.timeline.frames[ply + 1];
    this.#view.show({ ...this.frame, seat, path });
    this.#view.suggest(better);
    this.#isComparing = true;
  }

  togglePlaying() {
    if (this.isPlaying) return this.#setPlaying(false);
    const next = this.isAtEnd ? 0 : this.ply + 1;
    this.#setPlaying(this.timeline.length > 0);
    this.#seek(next, true);
    if (next === 0) this.#playOn();
  }

  /** Draw the board from the next seat's side. */
  rotate() {
    this.viewpoint = (this.viewpoint + 1) % this.timeline.colors.length;
    this.#view = this.#createView();
    this.#playback.jump(this.frame, this.#view);
    this.goTo(this.ply);
  }

  /** @param {number} ply */
  #clamp(ply) {
    return Math.max(0, Math.min(ply, this.timeline.length));
  }

  /** @param {number} ply @param {boolean} animate */
  #seek(ply, animate) {
    const isNext = animate && ply === this.ply + 1;
    // Stepping quickly cuts the last animation short, so that the board keeps up with the list.
    if (isNext && (this.#isComparing || !this.#playback.isIdle)) this.#playback.jump(this.frame);
    this.#isComparing = false;
    this.prompt = null;
    this.ply = ply;
    if (isNext) this.#playback.push(this.frame, document.hidden);
    else this.#playback.jump(this.frame);
    this.seeked.emit();
    this.changed.emit();
  }

  #playOn() {
    if (!this.isPlaying) return;
    if (this.isAtEnd) return this.#setPlaying(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#seek(this.ply + 1, true), PAUSE_MS);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    if (isPlaying === this.isPlaying) return;
    this.isPlaying = isPlaying;
    this.changed.emit();
  }

  /** After the timeline changes: follow new moves if at the last one, and otherwise stay put. */
  #follow() {
    const [known, { frames, length }] = [this.#known, this.timeline];
    const isUndone = known[this.ply].position !== frames[this.ply]?.position;
    const isBehind = this.ply === known.length - 1 && length > this.ply;
    this.#known = frames;
    if (isUndone) this.goTo(this.ply, false);
    else if (isBehind) this.goTo(length);
    else if (this.isAtEnd && this.isPlaying) this.#setPlaying(false);
    else this.changed.emit();
  }

  #createView() {
    const { game, layout, options, colors } = this.timeline;
    const nothing = () => {};
    const prompt = (/** @type {Prompt | null} */ said) => {
      this.prompt = said;
      this.changed.emit();
    };
    const nudge = () => prompt({ text: t("replay.to_move_pieces") });
    const handlers = { play: nothing, refuse: nothing, nudge, prompt };
    const view = game.createView({ layout, options, colors, viewpoint: this.viewpoint, handlers });
    this.element.replaceChildren(view.element);
    return view;
  }
}
