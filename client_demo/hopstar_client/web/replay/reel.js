/** @import { Move, Prompt } from "../games/game.js" */
/** @import { Story } from "./story.js" */
import { Topic } from "../base/topic.js";
import { Playback } from "../games/playback.js";
import { h } from "../ui/dom.js";

const PAUSE_MS = 550;

/** A board that is wound through a story. */
export class Reel {
  element = h("div", { class: "reel" });
  /** `ply`, `isPlaying`, `prompt` or the story changed. */
  changed = new Topic();
  /** The person, or the playing, went to a move. */
  wound = new Topic();
  /** The number of moves made in the position on the board, or on its way there. */
  ply;
  isPlaying = false;
  /** @type {Prompt | null} What the board says of a piece that was tapped. */
  prompt = null;
  #viewpoint;
  #view;
  #playback;
  /** The story's frames, as they were before its latest change. */
  #known;
  #isComparing = false;
  /** @type {number | undefined} */
  #timer;

  /** @param {Story} story @param {number} ply @param {AbortSignal} signal */
  constructor(story, ply, signal) {
    this.story = story;
    this.signal = signal;
    this.ply = this.#within(ply);
    this.#known = story.frames;
    this.#viewpoint = story.ownSeat ?? 0;
    this.#view = this.#createView();
    this.#playback = new Playback(this.#view, this.frame);
    this.#playback.landed.on(() => this.#playOn(), signal);
    story.changed.on(() => this.#follow(), signal);
    signal.addEventListener("abort", () => this.#setPlaying(false));
  }

  get frame() {
    return this.story.frames[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.story.length;
  }

  /** Call `draw` now and after every change. @param {() => void} draw */
  render(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /** The next move is animated, and any other is shown at once. @param {number} ply */
  goTo(ply, animate = true) {
    this.#setPlaying(false);
    this.#wind(this.#within(ply), animate);
  }

  /** Show the position before a move, with its path and a better one. @param {number} ply @param {Move} better */
  compare(ply, better) {
    this.goTo(ply, false);
    const { seat, path } = this.story.frames[ply + 1];
    this.#view.show({ ...this.frame, seat, path });
    this.#view.suggest(better);
    this.#isComparing = true;
  }

  togglePlaying() {
    if (this.isPlaying) return this.#setPlaying(false);
    const next = this.isAtEnd ? 0 : this.ply + 1;
    this.#setPlaying(this.story.length > 0);
    this.#wind(next, true);
    if (next === 0) this.#playOn();
  }

  /** Draw the board from the next seat's side. */
  rotate() {
    this.#viewpoint = (this.#viewpoint + 1) % this.story.colors.length;
    this.#view = this.#createView();
    this.#playback.jump(this.frame, this.#view);
    this.goTo(this.ply);
  }

  /** @param {number} ply */
  #within(ply) {
    return Math.max(0, Math.min(ply, this.story.length));
  }

  /** @param {number} ply @param {boolean} animate */
  #wind(ply, animate) {
    const isNext = animate && ply === this.ply + 1;
    // A quick finger ends the last animation, so that the board never trails the list.
    if (isNext && (this.#isComparing || !this.#playback.isIdle)) this.#playback.jump(this.frame);
    this.#isComparing = false;
    this.prompt = null;
    this.ply = ply;
    if (isNext) this.#playback.push(this.frame, document.hidden);
    else this.#playback.jump(this.frame);
    this.wound.emit();
    this.changed.emit();
  }

  #playOn() {
    if (!this.isPlaying) return;
    if (this.isAtEnd) return this.#setPlaying(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#wind(this.ply + 1, true), PAUSE_MS);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearTimeout(this.#timer);
    if (isPlaying === this.isPlaying) return;
    this.isPlaying = isPlaying;
    this.changed.emit();
  }

  /** Whoever is at the last move goes on with the game, and anyone else is left in peace. */
  #follow() {
    const [known, { frames, length }] = [this.#known, this.story];
    const isUndone = known[this.ply].position !== frames[this.ply]?.position;
    const isBehind = this.ply === known.length - 1 && length > this.ply;
    this.#known = frames;
    if (isUndone) this.goTo(this.ply, false);
    else if (isBehind) this.goTo(length);
    else if (this.isAtEnd && this.isPlaying) this.#setPlaying(false);
    else this.changed.emit();
  }

  #createView() {
    const { game, layout, options, colors } = this.story;
    const nothing = () => {};
    const prompt = (/** @type {Prompt | null} */ said) => {
      this.prompt = said;
      this.changed.emit();
    };
    const host = { play: nothing, refuse: nothing, nudge: nothing, prompt };
    const view = game.createView({ layout, options, colors, viewpoint: this.#viewpoint, host });
    this.element.replaceChildren(view.element);
    return view;
  }
}
