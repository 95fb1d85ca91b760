/** @import { ViewHandlers, Move, Prompt, ViewConfig } from "../game.js" */
/** @import { Frame, Legal } from "../../net/protocol.js" */
/** @import { Board } from "./board.js" */
import { t } from "../../base/i18n.js";
import { Draft } from "./draft.js";
import { writeMove } from "./notation.js";

/** Entering a move: what choosing a hole does, and what the board and the prompt then show. */
export class MoveInput {
  /** @type {Draft | null} */
  draft = null;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Move | null} */
  #suggestion = null;
  #board;
  #config;
  #handlers;

  /** @param {Board} board @param {ViewConfig} config @param {ViewHandlers} handlers */
  constructor(board, config, handlers) {
    this.#board = board;
    this.#config = config;
    this.#handlers = handlers;
  }

  get #seat() {
    return this.#frame?.turn ?? 0;
  }

  /** The holes where the chosen piece can go next. */
  get destinations() {
    return this.draft ? [...new Set([...this.draft.ends, ...this.draft.onward])] : [];
  }

  /** The holes where a tap does something. */
  get live() {
    if (!this.draft) return [];
    const aim = this.#playable?.path.slice(-1) ?? [];
    return [...this.draft.movable, ...this.draft.path, ...this.destinations, ...aim];
  }

  /** The hint, if it is legal now and the person has not begun another move. */
  get #playable() {
    const advice = this.#suggestion;
    const isOnOffer = advice && this.draft?.offers(advice.path);
    return isOnOffer && this.#isInView(this.draft?.path ?? []) ? advice : null;
  }

  /** @param {string[]} path The move being entered. */
  #isInView(path) {
    return path.length === 0 || (path.length === 1 && path[0] === this.#suggestion?.path[0]);
  }

  /** @param {Move | null} move */
  suggest(move) {
    if (!move && !this.#suggestion) return;
    this.#suggestion = move;
    if (this.draft) this.#setPath(move ? [] : this.draft.path);
    else this.#draw();
  }

  /** @param {Frame} frame */
  setFrame(frame) {
    this.#frame = frame;
    this.#draw();
  }

  /** @param {Legal | null} legal */
  offer(legal) {
    if (!legal && !this.draft) return;
    this.draft = legal && new Draft(legal);
    this.#board.element.classList.toggle("offering", legal !== null);
    this.#setPath([]);
  }

  /** @param {string} hole */
  choose(hole) {
    const { draft } = this;
    if (!draft) return this.#handlers.nudge();
    const advice = this.#playable;
    if (advice && hole === advice.path.at(-1)) return this.#handlers.play(advice);
    const isEnd = hole === draft.path.at(-1);
    if (isEnd) return draft.path.length > 1 ? this.confirm() : this.cancel();
    const path = draft.pathTo(hole);
    if (path) return this.#setPath(path);
    const piece = this.#board.pieces.get(hole);
    if (piece?.seat === this.#seat) return this.#setPath([hole]);
    if (draft.path.length) return this.refuse(hole);
    const text = t("diamond.illegal.not_your_piece");
    if (piece) this.#handlers.prompt({ ...this.#prompt(draft), text, warning: true });
  }

  /** Show why the chosen piece cannot go to a hole. @param {string} hole */
  refuse(hole) {
    if (!this.draft) return;
    const [start] = this.draft.path;
    const { layout, options } = this.#config;
    const { goal } = layout.seats[this.#seat];
    const theirs = (this.#board.pieces.get(hole)?.seat ?? this.#seat) !== this.#seat;
    const meansSwap = options.swap && theirs && goal.includes(hole) && !goal.includes(start);
    this.#handlers.refuse(meansSwap ? writeMove([start, hole], true) : this.draft.attemptAt(hole));
  }

  /** Show the path to a hole without choosing it. @param {string | null} hole */
  peek(hole) {
    this.#draw((hole && this.draft?.pathTo(hole)) || undefined);
  }

  /** Choose a piece afresh, as a drag does. @param {string} hole */
  lift(hole) {
    this.#setPath([hole]);
  }

  confirm() {
    const { draft } = this;
    if (draft?.isComplete) this.#handlers.play({ move: draft.move, path: draft.path });
    else if (draft) this.#handlers.refuse(draft.move);
  }

  cancel() {
    this.#setPath([]);
  }

  /** Take back the last landing, or the choice of piece. */
  retreat() {
    this.#setPath(this.draft?.path.slice(0, -1) ?? []);
  }

  /** @param {string[]} path */
  #setPath(path) {
    if (this.draft) this.draft.path = path;
    this.#draw();
    this.#handlers.prompt(this.draft && this.#prompt(this.draft));
  }

  #draw(path = this.draft?.path ?? []) {
    const { draft } = this;
    const seat = this.#seat;
    this.#board.setSuggestion((this.#isInView(path) && this.#suggestion?.path) || []);
    if (!draft || !path.length) {
      const { path: played = [], seat: mover = 0 } = this.#frame ?? {};
      this.#board.setTrail({ path: played, seat: mover, kind: "played" });
      this.#board.setMarks({ swap: draft?.swappers ?? [] }, seat);
      return;
    }
    const ends = draft.ends.filter((hole) => !path.includes(hole) || this.#board.pieces.has(hole));
    this.#board.setTrail({ path, seat, kind: "plan" });
    this.#board.setMarks(
      {
        selected: [path[0]],
        target: ends.filter((hole) => !this.#board.pieces.has(hole)),
        swap: ends.filter((hole) => this.#board.pieces.has(hole)),
        passing: draft.onward.filter((hole) => !draft.ends.includes(hole)),
      },
      seat,
    );
  }

  /** @param {Draft} draft @returns {Prompt} */
  #prompt(draft) {
    const cancel = () => this.cancel();
    const [start, ...landings] = draft.path;
    const advice = this.#playable;
    if (advice) {
      const confirm = { label: t("diamond.confirm.hint"), run: () => this.#handlers.play(advice) };
      return { text: t("diamond.prompt.hint"), cancel: () => this.suggest(null), confirm };
    }
    if (!start)
      return { text: t(draft.swappers.size ? "diamond.prompt.can_swap" : "diamond.prompt.piece") };
    if (!landings.length) {
      if (!draft.ends.length) return { text: t("diamond.prompt.stuck"), warning: true };
      return {
        text: t(draft.swappers.has(start) ? "diamond.prompt.swap_with" : "diamond.prompt.hole"),
      };
    }
    if (!draft.isComplete) return { text: t("diamond.prompt.passing"), cancel };
    const label = t(draft.isSwap ? "diamond.confirm.swap" : "diamond.confirm.move");
    const more = draft.onward.length ? "diamond.prompt.more" : "diamond.prompt.confirm";
    const text = t(draft.isSwap ? "diamond.prompt.swap" : more);
    return { text, cancel, confirm: { label, run: () => this.confirm() } };
  }
}
