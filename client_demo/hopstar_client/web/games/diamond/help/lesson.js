/** @import { Move, Prompt } from "../../game.js" */
/** @import { PreviewOk } from "../../../net/protocol.js" */
import { t } from "../../../base/i18n.js";
import { keepDraft, keptDraft } from "../../../base/navigation.js";
import { playTune } from "../../../base/sound.js";
import { COLORS } from "../../../ui/colors.js";
import { fill, h, svg } from "../../../ui/dom.js";
import { attempt } from "../../../ui/refusals.js";
import { preview, whyNot } from "../../preview.js";
import { promptBar } from "../../prompt.js";
import { createView } from "../view.js";
import { LESSON, OPTIONS } from "./scenes.js";

/** A few moves to make on the real board, checked by the real rules. */
export class Lesson {
  #step = 0;
  /** @type {Prompt | null} */
  #prompt = null;
  #signal;
  #view;
  #bar;
  #heading = h("h3");
  #task = h("p", { "aria-live": "polite" });
  #flag = svg("circle", { class: "wanted", r: 44 });

  /** @param {PreviewOk} start @param {AbortSignal} signal */
  constructor({ layout, options }, signal) {
    this.#signal = signal;
    this.#view = createView({
      layout,
      options,
      colors: COLORS.slice(0, 2),
      viewpoint: 0,
      handlers: {
        play: (move) => attempt(this.#play(move)),
        prompt: (prompt) => {
          this.#prompt = prompt;
          this.#bar.show(prompt);
        },
        refuse: (move) => attempt(this.#refuse(move)),
        nudge: () => {},
      },
    });
    const { board } = this.#view;
    board.element.append(this.#flag);
    this.#bar = promptBar(h("span"), () => board.element.focus({ preventScroll: true }));
    this.element = h(
      "div",
      { class: "lesson card" },
      h("div", { class: "lesson-task" }, this.#heading, this.#task),
      h("div", { class: "lesson-board" }, this.#view.element),
      this.#bar.element,
    );
    this.#bar.show(null);
    attempt(this.#begin(LESSON[keptDraft()] ? keptDraft() : 0));
  }

  get #state() {
    return { options: OPTIONS, position: LESSON[this.#step].position };
  }

  /** @param {number} step */
  async #begin(step) {
    this.#step = step;
    keepDraft(step);
    const { name, wanted } = LESSON[step];
    const { x, y } = this.#view.board.at(wanted);
    this.#bar.show(null);
    this.#heading.textContent = `${step + 1} / ${LESSON.length}\u2002${t(`diamond.lesson.${name}`)}`;
    // The board has no coordinates. Only a screen reader names its holes.
    const ring = h("span", { class: "sr-only" }, t("diamond.lesson.hole", { hole: wanted }));
    fill(this.#task, t(`diamond.lesson.${name}.task`), ring);
    const start = await preview("diamond", this.#state, this.#signal);
    this.#flag.setAttribute("transform", `translate(${x} ${y})`);
    this.#flag.dataset.wanted = wanted;
    this.#view.show(start.frames[0]);
    this.#view.offer(start);
  }

  /** @param {Move} move */
  async #play(move) {
    this.#view.offer(null);
    const [{ frames }] = await Promise.all([
      preview("diamond", { ...this.#state, moves: [move.move] }, this.#signal),
      this.#view.animate(move, 1),
    ]);
    this.#view.show(frames[1]);
    const { piece = move.path[0], wanted } = LESSON[this.#step];
    const isRight = move.path[0] === piece && move.path.at(-1) === wanted;
    const outcome = !isRight ? "wrong" : this.#step === LESSON.length - 1 ? "done" : "right";
    playTune(outcome === "done" ? "finish" : isRight ? "turn" : "refused");
    const next = (this.#step + Number(isRight)) % LESSON.length;
    if (outcome === "right") keepDraft(next);
    this.#bar.show({
      text: t(`diamond.lesson.${outcome}`),
      confirm: {
        label: t(`diamond.lesson.${outcome}.next`),
        run: () => attempt(this.#begin(next)),
      },
    });
  }

  /** @param {string} move */
  async #refuse(move) {
    const prompt = this.#prompt;
    const text = await whyNot("diamond", this.#state, move, this.#signal);
    if (text && prompt === this.#prompt) this.#bar.show({ ...prompt, text, warning: true });
  }
}
