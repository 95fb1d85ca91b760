/** @import { ViewHandlers, Prompt } from "../game.js" */
/** @import { Frame, Legal } from "../../net/protocol.js" */
/** @import { Board, Annotations } from "./board.js" */
/** @import { Mark } from "./marks.js" */
import { t } from "../../base/i18n.js";
import { portrait } from "./art/figure.js";
import { openChooser } from "./chooser.js";
import { patternOf, selectionMarks } from "./pattern.js";
import { kindOf, seatOf, writeAttempt } from "./squares.js";
import { briefOn, occupantOf, pieceName, squareName } from "./text.js";

/**
 * @typedef {{move: string, from: string | null, to: string, kind?: string, piece?: string,
 *   captured?: {square: string, piece: string}, second?: {from: string, to: string}}} Choice
 */

/** Choosing squares: to learn how a piece moves at any time, and to move when that is on offer. */
export class MoveInput {
  /** @type {Choice[] | null} */
  choices = null;
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} A destination that waits to be confirmed. */
  aimed = null;
  /** @type {string | undefined} The piece that was chosen. */
  #letter;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {HTMLElement | null} */
  #chooser = null;
  #board;
  #handlers;
  #parent;

  /**
   * @param {Board} board
   * @param {ViewHandlers} handlers @param {HTMLElement} parent Holds the choosers.
   */
  constructor(board, handlers, parent) {
    this.#board = board;
    this.#handlers = handlers;
    this.#parent = parent;
  }

  /** The squares of the pieces that can move. */
  get movable() {
    return [...new Set(this.choices?.flatMap(({ from }) => from ?? []))];
  }

  get destinations() {
    return [...new Set(this.#open.map(({ to }) => to))];
  }

  /** The moves of the chosen piece, or the placings. */
  get #open() {
    return this.choices?.filter(({ from }) => !from || from === this.selected) ?? [];
  }

  /**
   * Whether the person is to move a piece, and this one is theirs.
   * @param {string | null} square
   */
  owns(square) {
    const letter = this.#board.pieces.get(square ?? "");
    const isDue = this.choices && !this.#isPlacing;
    return Boolean(isDue && letter && seatOf(letter) === this.#frame?.turn);
  }

  get isAsking() {
    return this.#chooser !== null;
  }

  get #isPlacing() {
    return Boolean(this.choices && this.#frame?.facts.placing);
  }

  /** @param {string} square */
  isFrozen(square) {
    return Boolean(this.#frame?.facts.frozen?.includes(square));
  }

  /** @param {Frame} frame */
  setFrame(frame) {
    this.#frame = frame;
    if (!this.selected) return;
    // Somebody who is reading about a piece is not interrupted by the moves of others.
    const isThere = this.#board.pieces.get(this.selected) === this.#letter;
    this.select(isThere ? this.selected : null);
  }

  /** @param {Legal | null} legal */
  offer(legal) {
    if (!legal && !this.choices) return;
    this.choices = legal?.choices ?? null;
    this.#board.element.classList.toggle("offering", legal !== null);
    const isUrgent = this.#isPlacing || (this.#frame?.facts.check && !this.owns(this.selected));
    this.select(legal && !isUrgent ? this.selected : null);
  }

  /** @param {string} square @param {boolean} [isUnsure] The square is small for a finger. */
  choose(square, isUnsure = false) {
    const { selected } = this;
    if (this.destinations.includes(square)) return this.#go(square, isUnsure);
    if (square === selected) return this.select(null);
    if (this.#board.pieces.has(square)) {
      if (this.#isAttempt(square)) return this.refuse(square);
      return this.select(square);
    }
    if (this.#isPlacing || this.owns(selected)) return this.refuse(square);
    if (selected) this.select(null);
    else if (!this.choices) this.#handlers.nudge();
  }

  /**
   * Let go of the chosen piece. On the piece that it can castle with, it castles.
   * @param {string} square @param {boolean} isUnsure
   */
  drop(square, isUnsure) {
    const castling = this.#open.find(
      ({ kind, second }) => kind === "castle" && second?.from === square,
    );
    if (this.destinations.includes(square)) this.#go(square, isUnsure);
    else if (castling) this.#play(castling);
    else if (!isUnsure) this.refuse(square);
  }

  /** Show why the chosen piece cannot go to a square. @param {string} square */
  refuse(square) {
    const { pieces, layout } = this.#board;
    const from = this.owns(this.selected) ? this.selected : null;
    const placing = this.choices?.[0].move.slice(0, -square.length);
    this.select(from);
    this.#handlers.refuse(from ? writeAttempt(from, square, pieces, layout) : placing + square);
  }

  /** @param {string | null} square @param {string | null} [aimed] */
  select(square, aimed = null) {
    this.selected = square;
    this.#letter = this.#board.pieces.get(square ?? "");
    this.aimed = aimed;
    if (this.#chooser?.contains(document.activeElement)) {
      this.#board.element.focus({ preventScroll: true });
    }
    this.#chooser?.remove();
    this.#chooser = null;
    this.#draw();
    this.#handlers.prompt(this.#prompt());
  }

  /**
   * Whether a tap on a piece is an attempted capture, and not a request to see how it moves.
   * @param {string} square
   */
  #isAttempt(square) {
    const { pieces, layout } = this.#board;
    const from = this.selected;
    return from !== null && this.owns(from) && patternOf(from, pieces, layout).has(square);
  }

  /** @param {string} square @param {boolean} isUnsure */
  #go(square, isUnsure) {
    const choices = this.#open.filter(({ to }) => to === square);
    const [first] = choices;
    if (choices.length > 1) this.#askPromotion(choices);
    else if (first.kind === "exchange") this.#askExchange(first);
    else if (isUnsure && this.aimed !== square) this.select(this.selected, square);
    else this.#play(first);
  }

  /** @param {Choice} choice */
  #play({ move, from, to }) {
    this.#handlers.play({ move, path: from ? [from, to] : [to] });
  }

  /** @param {Choice[]} choices */
  #askPromotion(choices) {
    const answers = choices.map((choice) => ({
      label: pieceName(choice.piece ?? "", this.#board.layout),
      pictures: [this.#portrait(choice.piece)],
      run: () => this.#play(choice),
    }));
    this.#ask(t("chess.ask.promotion"), answers, choices[0].to);
  }

  /** Ask first: the tap may have been meant to select the other piece. @param {Choice} choice */
  #askExchange(choice) {
    const { pieces, layout } = this.#board;
    const [king, partner] = [pieces.get(choice.from ?? ""), pieces.get(choice.to)];
    const answers = [
      {
        label: t("chess.ask.exchange.yes"),
        pictures: [this.#portrait(partner), this.#portrait(king)],
        run: () => this.#play(choice),
      },
      {
        label: t("chess.ask.exchange.no", { piece: pieceName(partner ?? "", layout) }),
        pictures: [this.#portrait(partner)],
        run: () => this.select(choice.to),
      },
    ];
    this.#ask(t("chess.ask.exchange"), answers, choice.to);
  }

  /**
   * @param {string} title
   * @param {Parameters<typeof openChooser>[2]} answers @param {string} square
   */
  #ask(title, answers, square) {
    this.select(this.selected);
    this.#draw(square);
    this.#chooser = openChooser(this.#parent, title, answers, () => this.select(null));
  }

  #portrait(letter = "") {
    const { look, layout } = this.#board;
    return portrait(look.art[kindOf(letter, layout).name], look.sides[seatOf(letter)]);
  }

  #draw(aimed = this.aimed) {
    const board = this.#board;
    const { selected, destinations } = this;
    const isIdle = selected && !this.movable.includes(selected) && !this.isFrozen(selected);
    /** @type {Annotations["marks"]} */
    const marks = selected ? selectionMarks(selected, board, Boolean(isIdle)) : [];
    if (aimed) marks.push(["aimed", aimed]);
    for (const [to, choice] of new Map(this.#open.map((open) => [open.to, open]))) {
      if (choice.captured) marks.push([choice.kind === "afar" ? "scorched" : "prey", to]);
      marks.push([markOf(choice), to]);
    }
    board.annotate("input", {
      marks,
      arrows: selected && aimed ? [["plan", selected, aimed]] : [],
    });
    for (const level of board.levels) {
      level.setCount(destinations.filter((to) => board.levelOf(to) === level).length);
    }
  }

  /** @returns {Prompt | null} */
  #prompt() {
    const { selected, aimed } = this;
    const { pieces, layout } = this.#board;
    const { check, placing } = this.#frame?.facts ?? {};
    if (aimed) return this.#confirmation(aimed);
    if (selected) {
      const letter = pieces.get(selected) ?? "";
      const text = this.isFrozen(selected) ? t("chess.prompt.frozen") : briefOn(letter, layout);
      return { text: t("chess.prompt.about", { piece: pieceName(letter, layout), text }) };
    }
    if (!this.choices) return null;
    if (placing) return { text: t("chess.prompt.placing") };
    if (check) return { text: t("chess.prompt.check"), warning: true };
    return { text: t(layout.levels > 1 ? "chess.prompt.levels" : "chess.prompt.piece") };
  }

  /** @param {string} square @returns {Prompt} */
  #confirmation(square) {
    const choice = this.#open.find(({ to }) => to === square);
    const action = choice?.kind === "afar" ? "afar" : choice?.captured ? "capture" : "move";
    const victim = occupantOf(choice?.captured?.square ?? square, this.#board);
    return {
      text: t(`chess.prompt.${action}`, { square: squareName(square), victim }),
      confirm: { label: t(`chess.confirm.${action}`), run: () => this.choose(square) },
      cancel: () => this.select(null),
    };
  }
}

/** @param {Choice} choice @returns {Mark} */
function markOf({ kind, captured }) {
  if (kind === "afar" || kind === "exchange" || kind === "placing") return kind;
  return captured ? "capture" : "move";
}
