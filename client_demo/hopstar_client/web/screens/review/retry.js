/** @import { Move, Prompt, View } from "../../games/game.js" */
/** @import { Lesson, PreviewOk } from "../../net/protocol.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../base/i18n.js";
import { preview, whyNot } from "../../games/preview.js";
import { promptBar } from "../../games/prompt.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { attempt, explain } from "../../ui/refusals.js";
import { verdictOf } from "./grades.js";
import { inMoves } from "./words.js";

/**
 * @typedef {{lesson: Lesson, legal: PreviewOk, view: View, signal: AbortSignal}} Trial
 */

/** Another go at a lesson's position, on a board of its own, with the coach's verdict on it. */
export class Retry {
  #study;
  #heading = h("h2", { "aria-live": "polite" });
  #bar = promptBar(this.#heading, () => this.#board.querySelector("svg")?.focus());
  #board = h("div", { class: "retry-board" });
  #life = new AbortController();
  element = this.#bar.element;

  /** @param {Study} study */
  constructor(study) {
    const { seeked, signal } = study.replay;
    this.#study = study;
    this.element.hidden = true;
    seeked.on(() => this.#close(), signal);
    signal.addEventListener("abort", () => this.#close());
  }

  get isOpen() {
    return this.#board.isConnected;
  }

  async open() {
    const { lesson, replay } = this.#study;
    if (!lesson) return;
    const { game, layout, options, colors, frames, ownSeat = 0 } = replay.timeline;
    this.#life = new AbortController();
    const { signal } = this.#life;
    const state = { options, position: frames[lesson.ply].position };
    const legal = await preview(game.id, state, signal);
    const cancel = () => this.#study.showLesson(lesson);
    /** @type {Prompt | null} */
    let asked = null;
    const view = game.createView({
      layout,
      options,
      colors,
      viewpoint: ownSeat,
      handlers: {
        play: (move) => attempt(this.#play(trial, move)),
        prompt: (prompt) => {
          asked = prompt;
          this.#bar.show({ cancel, text: "", ...prompt });
        },
        refuse: (move) => attempt(sayWhyNot(move)),
        nudge() {},
      },
    });
    /** @param {string} move */
    const sayWhyNot = async (move) => {
      const before = asked;
      const text = await whyNot(game.id, state, move, signal);
      if (text && asked === before) this.#bar.show({ cancel, ...asked, text, warning: true });
    };
    const trial = { lesson, legal, view, signal };
    this.#board.replaceChildren(view.element);
    replay.element.prepend(this.#board);
    this.element.hidden = false;
    this.#offer(trial);
    replay.changed.emit();
    this.#board.querySelector("svg")?.focus({ preventScroll: true });
  }

  /** @param {Trial} trial */
  #offer({ lesson, legal, view }) {
    this.#title(t("review.try.title", { ply: lesson.ply + 1 }));
    view.show(legal.frames[0]);
    view.offer(legal);
  }

  /** @param {Trial} trial @param {Move} move */
  async #play(trial, move) {
    const { lesson, legal, view, signal } = trial;
    const { game, options } = this.#study.replay.timeline;
    const cancel = () => this.#study.showLesson(lesson);
    const confirm = { label: t("review.try.again"), run: () => this.#offer(trial) };
    view.offer(null);
    this.#bar.show({ cancel, text: t("review.try.thinking") });
    const line = { options, position: legal.frames[0].position, moves: [move.move] };
    try {
      const [{ frames }] = await Promise.all([
        preview(game.id, line, signal),
        view.animate(move, 1),
      ]);
      signal.throwIfAborted();
      view.show(frames[1]);
      const { verdict, cost } = await this.#judge(trial, move);
      const values = { cost: inMoves(cost), before: inMoves(lesson.cost) };
      this.#title(t(`review.verdict.${verdict}`), verdict);
      this.#bar.show({ cancel, confirm, text: t(`review.verdict.${verdict}.text`, values) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#bar.show({ cancel, confirm, text: explain(error.failure), warning: true });
    }
  }

  /**
   * The coach is not asked about a move that it has spoken of, so it never contradicts itself.
   * @param {Trial} trial @param {Move} tried
   */
  async #judge({ lesson, signal }, { move, path }) {
    const { game, options, frames } = this.#study.replay.timeline;
    const isLike = (/** @type {string[]} */ other = []) =>
      other[0] === path[0] && other.at(-1) === path.at(-1);
    if (isLike(frames[lesson.ply + 1].path)) return { verdict: "same", cost: lesson.cost };
    if (isLike(lesson.path)) return { verdict: "best", cost: 0 };
    if (lesson.hints?.some(isLike)) return { verdict: "hint", cost: 0 };
    const question = { game: game.id, options, position: frames[lesson.ply].position, move };
    const { cost } = await connection.request("judge", question, signal);
    return { verdict: verdictOf(cost, lesson.cost), cost };
  }

  /** @param {string} text */
  #title(text, verdict = "") {
    setText(this.#heading, text);
    this.#heading.dataset.verdict = verdict;
  }

  #close() {
    this.#life.abort();
    this.#board.remove();
    this.element.hidden = true;
  }
}
