/** @import { ViewHandlers, Prompt } from "../game.js" */
/** @import { Legal } from "../../net/protocol.js" */
/** @import { Piles } from "./piles.js" */

import { t } from "../../base/i18n.js";
import { announce } from "../../ui/notices.js";
import { onKeys } from "../board-input.js";

/** @typedef {{pile: number, count: number}} Handful */

/** Choosing coins by pointer or keys, and confirming them. */
export class MoveInput {
  /** @type {string[] | null} */
  #moves = null;
  /** @type {Handful | null} */
  #held = null;
  #piles;
  #handlers;

  /** @param {Piles} piles @param {ViewHandlers} handlers */
  constructor(piles, handlers) {
    this.#piles = piles;
    this.#handlers = handlers;
    this.#listenToPointer();
    this.#listenToKeys();
  }

  /** @param {Legal | null} legal */
  offer(legal) {
    if (!legal && !this.#moves) return;
    this.#moves = legal?.moves ?? null;
    this.#piles.element.classList.toggle("offering", legal !== null);
    this.#hold(null);
  }

  /** @param {Handful} handful */
  #moveOf({ pile, count }) {
    const { name } = this.#piles.piles[pile];
    const top = this.#piles.counts[pile];
    const path = Array.from({ length: count }, (_, index) => name + (top - index));
    return { move: name + count, path };
  }

  /** @param {Handful | null} handful */
  #hold(handful) {
    const move = handful && this.#moveOf(handful);
    const isLegal = move && this.#moves?.includes(move.move);
    this.#held = isLegal ? handful : null;
    this.#piles.mark("held", isLegal ? move.path : []);
    this.#handlers.prompt(this.#moves && this.#prompt());
    if (move && !isLegal) this.#handlers.refuse(move.move);
  }

  #confirm() {
    if (this.#held) this.#handlers.play(this.#moveOf(this.#held));
  }

  /** @returns {Prompt} */
  #prompt() {
    if (!this.#held) return { text: t("nim357.prompt.coin") };
    const { pile, count } = this.#held;
    const words = { count, pile: this.#piles.piles[pile].name.toUpperCase() };
    return {
      text: t("nim357.prompt.take", words),
      confirm: { label: t("nim357.confirm", words), run: () => this.#confirm() },
      cancel: () => this.#hold(null),
    };
  }

  /** @param {Handful | null} handful */
  #isHeld(handful) {
    return handful?.pile === this.#held?.pile && handful?.count === this.#held?.count;
  }

  #listenToPointer() {
    const { element } = this.#piles;
    /** @type {{confirms: boolean} | null} */
    let press = null;
    element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      const handful = this.#piles.find(event);
      if (!this.#moves) return;
      press = { confirms: this.#isHeld(handful) };
      element.setPointerCapture(event.pointerId);
      if (!press.confirms) this.#hold(handful);
    });
    element.addEventListener("pointermove", (event) => {
      const handful = press && event.isPrimary && this.#moves && this.#piles.find(event);
      if (!handful || this.#isHeld(handful) || !this.#piles.counts[handful.pile]) return;
      press = { confirms: false };
      this.#hold(handful);
    });
    element.addEventListener("pointerup", () => {
      if (press?.confirms) this.#confirm();
      else if (!this.#moves) this.#handlers.prompt({ text: t("nim357.rule.brief") });
      press = null;
    });
    element.addEventListener("pointercancel", () => {
      press = null;
    });
  }

  #listenToKeys() {
    const { element } = this.#piles;
    /** @param {number} direction */
    const across = (direction) => {
      const stocked = this.#piles.counts.flatMap((count, pile) => (count ? [pile] : []));
      const index = stocked.indexOf(this.#held?.pile ?? -1);
      const pile =
        stocked.at(index < 0 ? Math.min(direction, 0) : (index + direction) % stocked.length) ?? 0;
      this.#hold({ pile, count: 1 });
      const name = this.#piles.piles[pile].name.toUpperCase();
      announce(t("nim357.pile", { pile: name, count: this.#piles.counts[pile] }));
    };
    /** @param {number} more */
    const deeper = (more) => {
      if (!this.#held) return across(1);
      const { pile, count } = this.#held;
      this.#hold({ pile, count: Math.min(Math.max(count + more, 1), this.#piles.counts[pile]) });
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      arrowleft: () => across(-1),
      arrowright: () => across(1),
      p: () => across(-1),
      n: () => across(1),
      arrowup: () => deeper(-1),
      arrowdown: () => deeper(1),
      enter: () => (this.#held ? this.#confirm() : across(1)),
      " ": () => actions.enter(),
      backspace: () => this.#hold(null),
      escape: () => this.#hold(null),
    };
    onKeys(element, actions, (action) => (this.#moves ? action() : this.#handlers.nudge()));
  }
}
