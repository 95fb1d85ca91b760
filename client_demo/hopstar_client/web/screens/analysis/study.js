/** @import { Move, Prompt, ViewHandlers } from "../../games/game.js" */
/** @import { Frame, Legal } from "../../net/protocol.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Node } from "./tree.js" */
/** @import { Variations } from "./variations.js" */
import { Emitter } from "../../base/emitter.js";
import { t } from "../../base/i18n.js";
import { Playback } from "../../games/playback.js";
import { whyNot } from "../../games/preview.js";
import { Refusal } from "../../net/connection.js";
import { Timeline } from "../../replay/timeline.js";
import { h } from "../../ui/dom.js";
import { attempt, explain } from "../../ui/refusals.js";
import { latestOnly } from "./latest.js";
import { insert, isRooted, pathTo, remove } from "./tree.js";

const LEGAL_PAUSE_MS = 60;

/** A board on which any seat's pieces move, and which goes anywhere among the variations. */
export class Study {
  element = h("div", { class: "replay-board" });
  /** The move shown, the prompt, the view or the variations changed. */
  changed = new Emitter();
  /** @type {Prompt | null} */
  prompt = null;
  /** The move that is shown. It has its frame. */
  node;
  view;
  /** The move that was asked for last, which may still be on its way. */
  #wanted;
  #playback;
  #isSending = false;
  /** @type {Node | null} The move whose answers are on offer. */
  #offered = null;
  /** @type {Prompt | null} It stands instead of the board's, until the person does something. */
  #notice = null;
  #fetchLegal;

  /** @param {Stage} stage @param {Variations} variations @param {Node} node */
  constructor(stage, variations, node) {
    this.stage = stage;
    this.variations = variations;
    this.signal = stage.signal;
    this.node = this.#wanted = node;
    this.view = this.#createView();
    this.#playback = new Playback(this.view, this.frame);
    this.#fetchLegal = latestOnly(
      LEGAL_PAUSE_MS,
      () => variations.lookAhead(this.node).then(() => this.#update()),
      this.signal,
    );
    this.#playback.landed.on(() => this.#update(), this.signal);
    variations.changed.on(() => this.changed.emit(), this.signal);
    this.#update();
  }

  get frame() {
    return /** @type {Frame} */ (this.node.frame);
  }

  /** Whether the board shows `node`, with no piece on its way. */
  get isStill() {
    return this.#playback.isIdle && !this.#isSending;
  }

  /** The game up to the move shown. */
  get timeline() {
    const { game, options, layout, colors } = this.stage;
    const { places = null, reason = null } = this.node.ahead ?? {};
    const frames = pathTo(this.node).map(({ frame }) => /** @type {Frame} */ (frame));
    return Object.assign(new Timeline(game, options, layout, colors), { frames, places, reason });
  }

  /** Call `draw` now and after every change. @param {() => void} draw */
  render(draw) {
    draw();
    this.changed.on(draw, this.signal);
  }

  /** A next move is animated, and any other is shown at once. @param {Node | null} [node] */
  goTo(node) {
    if (!node) return;
    this.#wanted = node;
    if (node.frame) this.#show(node, node.frame);
    else attempt(this.#fetchAndGo(node));
  }

  /** Make a move on the position shown, as a new variation if it is not there yet. @param {Move} move */
  async play(move) {
    if (this.#isSending) return;
    const from = this.node;
    if (!this.#playback.isIdle) this.#playback.jump(this.frame);
    this.#isSending = true;
    this.#playback.anticipate(move);
    this.#update();
    /** @type {Node | string} */
    const outcome = await this.variations.play(from, move.move).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return explain(error.failure, this.stage.game.id);
    });
    this.#isSending = false;
    if (this.node !== from) return this.#update();
    if (typeof outcome !== "string") return this.goTo(outcome);
    this.#playback.retract();
    this.#tell({ text: outcome, warning: true });
  }

  /** Delete a move and all that follows it, with a way to take that back. @param {Node} node */
  delete(node) {
    if (!node.parent) return;
    const shown = this.node;
    const place = remove(node);
    this.goTo(isRooted(shown) ? shown : node.parent);
    this.variations.changed.emit();
    const run = () => {
      insert(node, place);
      this.goTo(shown);
      this.variations.changed.emit();
    };
    this.#tell({ text: t("analysis.deleted"), confirm: { label: t("analysis.undo"), run } });
  }

  rotate() {
    this.stage.rotate();
    this.view = this.#createView();
    this.#offered = null;
    this.#playback.jump(this.frame, this.view);
    this.#update();
  }

  /** @param {Node} node */
  async #fetchAndGo(node) {
    await this.variations.load(node);
    if (this.#wanted === node && node.frame) this.goTo(node);
  }

  /** @param {Node} node @param {Frame} frame */
  #show(node, frame) {
    const isNext = node.parent === this.node;
    this.view.offer(null);
    // Stepping quickly cuts the last animation short, so that the board keeps up with the list.
    if (isNext && !this.#playback.isIdle) this.#playback.jump(this.frame);
    this.node = node;
    this.prompt = this.#notice = this.#offered = null;
    if (isNext) this.#playback.push(frame, document.hidden);
    else this.#playback.jump(frame);
    this.#update();
  }

  #update() {
    const { node } = this;
    if (!node.ahead) this.#fetchLegal();
    const offered = this.isStill && node.ahead && this.frame.turn !== null ? node : null;
    if (offered !== this.#offered) {
      const notice = this.#notice;
      this.#offered = offered;
      this.view.offer(offered && /** @type {Legal} */ ({ ...node.ahead, ply: node.ply }));
      this.#notice = notice;
    }
    this.prompt = this.#notice ?? this.prompt;
    this.changed.emit();
  }

  /** @param {Prompt} notice */
  #tell(notice) {
    this.#notice = notice;
    this.#update();
  }

  /** @param {string} move */
  async #refuse(move) {
    const { prompt, stage, frame } = this;
    const state = { options: stage.options, position: frame.position };
    const text = await whyNot(stage.game.id, state, move, this.signal);
    if (text && this.prompt === prompt) this.#tell({ ...prompt, text, warning: true });
  }

  #createView() {
    /** @type {ViewHandlers} */
    const handlers = {
      play: (move) => attempt(this.play(move)),
      refuse: (move) => attempt(this.#refuse(move)),
      nudge: () => {},
      prompt: (prompt) => {
        this.prompt = prompt;
        this.#notice = null;
        this.changed.emit();
      },
    };
    const view = this.stage.game.createView({ ...this.stage.config, handlers });
    this.element.replaceChildren(view.element);
    return view;
  }
}
