/** @import { ViewHandlers, Move, Prompt } from "../games/game.js" */
/** @import { Legal, RoomEvent } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { playTune } from "../base/sound.js";
import { Playback } from "../games/playback.js";
import { whyNot } from "../games/preview.js";
import { Refusal } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { attempt, explain } from "../ui/refusals.js";

/** The game's board at a table: it follows the room, and takes moves on the person's turn. */
export class TableBoard {
  element = h("div", { class: "table-board" });
  #table;
  #viewpoint;
  #view;
  #isSending = false;
  /** The `turnDue` for which the legal moves were requested. */
  #offered = "";
  /** @type {Legal | null} */
  #legal = null;
  /** @type {{prompt: Prompt, inPlaceOf?: string} | null} A hint, and the prompt that it hides. */
  #hint = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#viewpoint = this.#ownViewpoint() ?? 0;
    this.#view = this.#createView();
    this.playback = new Playback(this.#view, table.room.last);
    table.feed.events.on((event) => this.#follow(event), table.signal);
  }

  /** Draw the board from the next seat's side. */
  rotate() {
    this.#viewFrom((this.#viewpoint + 1) % this.#table.room.seats.length);
  }

  focus() {
    const board = this.element.querySelector("[tabindex]");
    if (board instanceof SVGElement || board instanceof HTMLElement) {
      board.focus({ preventScroll: true });
    }
  }

  /** An id for the turn if the person is to move and the board has caught up; otherwise "". */
  get turnDue() {
    const { room, mySeats, isPaused } = this.#table;
    if (isPaused) return "";
    const isDue = mySeats.includes(room.turn ?? -1) && this.playback.isIdle && !this.#isSending;
    return isDue ? `${room.ply} ${room.position}` : "";
  }

  /** Enable move input when it is the person's turn, and disable it otherwise. */
  updateOffer() {
    const turn = this.turnDue;
    if (turn === this.#offered) return;
    this.#offered = turn;
    this.#legal = null;
    this.#hint = null;
    this.#view.suggest(null);
    this.#view.offer(null);
    if (turn) attempt(this.#offer(turn, this.#table.room.ply));
  }

  /** Draw a hint, with its words and a button that plays it. @param {Move} move @param {string} text */
  suggest({ move, path }, text) {
    const table = this.#table;
    this.#forgetHint();
    this.#view.suggest({ move, path });
    // The board has its own prompt for a hint.
    if (table.prompt?.confirm) return;
    const confirm = { label: t("hint.play"), run: () => this.#play({ move, path }) };
    const prompt = { text, confirm, cancel: () => this.#forgetHint() };
    this.#hint = { prompt, inPlaceOf: table.prompt?.text };
    table.setPrompt(prompt);
  }

  /** Start the turn's input afresh, with no hint and nothing chosen. */
  #forgetHint() {
    this.#hint = null;
    this.#view.suggest(null);
    this.#view.offer(null);
    this.#view.offer(this.#legal);
  }

  /** @param {string} turn @param {number} ply */
  async #offer(turn, ply) {
    const sent = /** @type {Legal | undefined} */ (this.#table.room.legal);
    // It is missing after a gap, from an older server, and where the turn came with the seat.
    const legal = await (sent?.ply === ply ? sent : this.#table.request("legal"));
    if (turn !== this.#offered || legal.ply !== ply) return;
    this.#legal = legal;
    this.#view.offer(legal);
  }

  /** @param {RoomEvent} event */
  #follow(event) {
    const { room, feed } = this.#table;
    const { latest } = this.playback;
    if (event.type === "moved") {
      this.playback.push(room.last, feed.catchingUp || document.hidden);
    } else if (event.type === "snapshot" || event.type === "started") {
      const isSame = latest.position === room.last.position && latest.move === room.last.move;
      if (!isSame) this.playback.jump(room.last);
    }
    if (event.type === "seated" && event.seat !== null && this.#table.isYou(event.seat)) {
      this.#viewFrom(event.seat);
    }
  }

  #ownViewpoint() {
    return [...this.#table.room.seats.keys()].find((seat) => this.#table.isMine(seat));
  }

  /** @param {number} seat */
  #viewFrom(seat) {
    if (seat === this.#viewpoint) return;
    this.#viewpoint = seat;
    this.#view = this.#createView();
    this.#offered = "";
    this.playback.jump(this.playback.latest, this.#view);
  }

  #createView() {
    const { game, layout, room } = this.#table;
    const view = game.createView({
      layout,
      options: room.options,
      colors: room.seats.map((_, seat) => this.#table.colorOf(seat)),
      viewpoint: this.#viewpoint,
      handlers: this.#handlers(),
    });
    this.element.replaceChildren(view.element);
    return view;
  }

  /** @returns {ViewHandlers} */
  #handlers() {
    const table = this.#table;
    return {
      play: (move) => this.#play(move),
      prompt: (prompt) => {
        const hint = this.#hint;
        table.setPrompt(hint && prompt?.text === hint.inPlaceOf ? hint.prompt : prompt);
      },
      refuse: (move) => attempt(this.#refuse(move)),
      nudge: () => {
        const isWaiting = table.turn !== null && !table.isMyTurn;
        if (isWaiting) toast(t(table.mySeats.length ? "refusal.not_your_turn" : "table.watching"));
      },
    };
  }

  /** @param {string} move */
  async #refuse(move) {
    const table = this.#table;
    const { prompt } = table;
    const text = await whyNot(table.game.id, table.room, move, table.signal);
    if (!text || table.prompt !== prompt) return;
    playTune("refused");
    table.setPrompt({ ...prompt, text, warning: true });
  }

  /** @param {Move} move */
  async #play(move) {
    const table = this.#table;
    const { ply, seq } = table.room;
    this.#isSending = true;
    table.redraw();
    this.playback.anticipate(move);
    try {
      await table.request("move", { move: move.move, ply, seq });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      playTune("refused");
      toast(t("table.not_played", { why: explain(error.failure, table.game.id) }));
    } finally {
      this.#isSending = false;
      this.playback.retract();
      table.redraw();
    }
  }
}
