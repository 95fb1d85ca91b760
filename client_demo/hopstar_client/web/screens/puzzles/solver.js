/** @import { Game, Move, Prompt, PuzzleBoard } from "../../games/game.js" */
/** @import { PreviewOk } from "../../net/protocol.js" */
/** @import { Sitting } from "./choosing.js" */
/** @import { Attempt } from "./progress.js" */
import { Emitter } from "../../base/emitter.js";
import { t } from "../../base/i18n.js";
import { playTune } from "../../base/sound.js";
import { preview, whyNot } from "../../games/preview.js";
import { connection } from "../../net/session.js";
import { announce } from "../../ui/notices.js";
import { attempt as inBackground } from "../../ui/refusals.js";
import { framedBoard } from "./board.js";
import { attempts, keepAttempt, report } from "./progress.js";

const PAUSE_MS = 650;
const SOLUTION_SPEED = 0.7;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** One go at a puzzle. The server judges each move at once, and a wrong one is put back. */
export class Solver {
  changed = new Emitter();
  /** The person has just solved it. */
  solved = new Emitter();
  /** @type {"solving" | "moving" | "solved" | "shown"} */
  phase = "moving";
  /** @type {"" | "right" | "wrong" | "piece" | "move" | "showing"} What has just happened. */
  news = "";
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {string[]} The moves on the board. */
  moves = [];
  /** How much of the next move the hints have told: nothing, its piece, or all. */
  #told = 0;
  #game;
  #sitting;
  #signal;
  #now;

  /**
   * @param {{game: Game, board: PuzzleBoard}} kit @param {Sitting} sitting
   * @param {PreviewOk} start @param {AbortSignal} signal
   */
  constructor({ game, board }, sitting, start, signal) {
    this.#game = game;
    this.#sitting = sitting;
    this.#signal = signal;
    this.start = this.#now = start;
    this.board = framedBoard(board, sitting.task, start, {
      play: (move) => inBackground(this.#play(move)),
      prompt: (prompt) => {
        this.prompt = prompt;
        this.changed.emit();
      },
      refuse: (move) => inBackground(this.#refuse(move)),
      nudge: () => {},
    });
    keepAttempt(sitting.attempt);
  }

  /** As it is saved, so that a miss in another tab counts here too. */
  get attempt() {
    const own = this.#sitting.attempt;
    return attempts().find(({ puzzle, mode }) => puzzle === own.puzzle && mode === own.mode) ?? own;
  }

  /** Go on from where the saved attempt stands. */
  async resume() {
    const { moves, outcome } = this.attempt;
    if (outcome !== "shown" && moves.length) {
      this.#now = await this.#after(moves);
      this.moves = moves;
    }
    this.#settle(outcome === "solved" ? "solved" : "solving");
  }

  /** From the start again. Once it is solved, that changes no result. */
  restart() {
    [this.moves, this.#now, this.news, this.#told] = [[], this.start, "", 0];
    this.#settle("solving");
  }

  /** It was solved on another device. @param {{misses: number, hints: number}} result */
  solvedElsewhere({ misses, hints }) {
    this.#keep({ misses, hints, moves: [], outcome: "solved" });
    this.#settle("solved");
  }

  /** First the piece, and then the whole move. */
  async hint() {
    const { moves } = this;
    const [move] = (await this.#rest(moves)) ?? [];
    if (!move) return;
    const { path = [] } = (await this.#after([...moves, move])).frames[moves.length + 1];
    if (moves !== this.moves || this.phase !== "solving") return;
    if (this.#told < 2) this.#keep({ hints: this.attempt.hints + 1 });
    this.#told = Math.min(this.#told + 1, 2);
    this.news = this.#told === 1 ? "piece" : "move";
    this.#settle("solving");
    if (this.#told === 1) announce(t("puzzles.hint.hole", { hole: path[0] }));
    else this.board.view.suggest({ move, path });
    this.board.pointAt(this.#told === 1 ? path[0] : null);
  }

  async showSolution() {
    const before = this.moves;
    const rest = (await this.#rest(before)) ?? [];
    const end = await this.#after([...before, ...rest]);
    if (before !== this.moves || this.phase !== "solving") return;
    // It tells as much as both hints for each move.
    this.#keep({ hints: this.attempt.hints + 2 * rest.length });
    if (!this.attempt.outcome) this.#end("shown");
    this.#setMoving("showing");
    for (const frame of end.frames.slice(before.length + 1)) {
      await pause();
      this.#signal.throwIfAborted();
      const { move = "", path = [] } = frame;
      announce(this.#game.advise({ move, path }, end.frames[this.moves.length], end.layout));
      await this.board.view.animate({ move, path }, SOLUTION_SPEED);
      this.board.view.show(frame);
      this.moves = [...this.moves, move];
      this.changed.emit();
    }
    this.#now = end;
    this.#settle("shown");
  }

  /** @param {Move} move */
  async #play(move) {
    const moves = [...this.moves, move.move];
    this.#setMoving("");
    const [rest, after] = await Promise.all([
      this.#rest(moves),
      this.#after(moves),
      this.board.view.animate(move, 1),
    ]).catch((error) => {
      this.#settle("solving");
      throw error;
    });
    if (!rest) return this.#putBack();
    [this.moves, this.#now, this.news, this.#told] = [moves, after, "right", 0];
    this.#keep({ moves });
    if (!rest.length && this.attempt.outcome !== "solved") this.#end("solved");
    playTune(rest.length ? "turn" : "finish");
    this.#settle(rest.length ? "solving" : "solved");
    if (!rest.length) this.solved.emit();
  }

  async #putBack() {
    this.#keep({ misses: this.attempt.misses + 1 });
    this.#setMoving("wrong");
    playTune("refused");
    await pause();
    this.#settle("solving");
  }

  /** @param {"solved" | "shown"} outcome */
  #end(outcome) {
    const { date, counts } = this.#sitting;
    this.#keep({ outcome });
    report(this.attempt, counts ? date : undefined);
  }

  /** @param {Partial<Attempt>} changes */
  #keep(changes) {
    if (this.attempt.outcome !== "solved") keepAttempt({ ...this.attempt, ...changes });
  }

  /** @param {Solver["news"]} news */
  #setMoving(news) {
    [this.phase, this.news] = ["moving", news];
    this.board.pointAt(null);
    this.board.view.offer(null);
    this.changed.emit();
  }

  /** @param {Solver["phase"]} phase */
  #settle(phase) {
    const { view } = this.board;
    this.phase = phase;
    view.show(this.#now.frames[this.moves.length]);
    view.offer(phase === "solving" ? this.#now : null);
    this.changed.emit();
  }

  /** @param {string} move */
  async #refuse(move) {
    const { prompt } = this;
    const { position } = this.#now.frames[this.moves.length];
    const state = { options: this.start.options, position };
    const text = await whyNot(this.#game.id, state, move, this.#signal);
    if (!text || prompt !== this.prompt) return;
    this.prompt = { ...prompt, text, warning: true };
    this.changed.emit();
  }

  /** @param {string[]} moves */
  async #rest(moves) {
    const { puzzle } = this.#sitting.task;
    return (await connection.request("puzzle_try", { puzzle, moves }, this.#signal)).rest;
  }

  /** @param {string[]} moves */
  #after(moves) {
    return preview(this.#game.id, { ...this.#sitting.task, moves }, this.#signal);
  }
}
