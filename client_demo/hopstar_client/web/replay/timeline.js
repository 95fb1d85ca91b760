/** @import { Game } from "../games/game.js" */
/** @import { Frame, Options } from "../net/protocol.js" */

import { Emitter } from "../base/emitter.js";
import { t } from "../base/i18n.js";
import { cause, verdict } from "../games/outcome.js";
import { seatName } from "../ui/names.js";

/** A game's positions, players and result, from a room or from a record. */
export class Timeline {
  /** Its moves, its players or its outcome changed. */
  changed = new Emitter();
  /** @type {Frame[]} The first position, then one for each move. */
  frames = [];
  /** @type {string[]} What each seat's player is called, if anything. */
  players = [];
  /** @type {(string | undefined)[]} The level of each seat that was a CPU's. */
  levels = [];
  /** @type {number[] | null} */
  places = null;
  /** @type {string | null} */
  reason = null;
  /** More moves may come. */
  isLive = false;
  /** @type {number[]} The seats that are known to have resigned or run out of time. */
  resigned = [];
  /** @type {number[]} Those of them that ran out of time. */
  timedOut = [];
  /** @type {number[]} The seats that score nothing in their tournament. */
  forfeited = [];
  /** @type {number[]} The seats of the person who is looking. */
  ownSeats = [];
  /** @type {number[]} In a record, the seats with that person's name. They may not be theirs. */
  namesakes = [];

  /** @param {Game} game @param {Options} options @param {any} layout @param {string[]} colors */
  constructor(game, options, layout, colors) {
    this.game = game;
    this.options = options;
    this.layout = layout;
    this.colors = game.sides ?? colors;
  }

  /** The first seat of the person who is looking, if they had any. */
  get ownSeat() {
    return this.ownSeats.at(0);
  }

  /** The number of moves. */
  get length() {
    return this.frames.length - 1;
  }

  /**
   * The player's name, or the seat's colour if several seats share that name.
   * @param {number} seat
   */
  nameOf(seat) {
    const { players, colors } = this;
    const isOwn = (/** @type {string} */ name) =>
      players.indexOf(name) === players.lastIndexOf(name);
    return seatName(
      players.map((name) => (isOwn(name) ? name : null)),
      colors,
      seat,
    );
  }

  /** Who won, in words, once the game has ended. */
  get verdict() {
    return this.places || this.reason ? verdict(this.#outcome, "replay") : "";
  }

  /** Why it ended, if there are words for that. */
  get cause() {
    return cause(this.#outcome);
  }

  /** How a seat left the game before its end, if it did. @param {number} seat */
  exitOf(seat) {
    if (this.forfeited.includes(seat)) return t("replay.forfeit");
    if (!this.resigned.includes(seat)) return "";
    // A record says only how the game ended.
    if (this.reason === "forfeit" && this.resigned.length === 1) return t("replay.forfeit");
    return t(this.timedOut.includes(seat) ? "replay.timeout" : "replay.resigned");
  }

  get #outcome() {
    const { game, places, reason, length: ply, resigned, forfeited, ownSeats } = this;
    const you = ownSeats.length === 1 ? ownSeats[0] : undefined;
    const nameOf = (/** @type {number} */ seat) => this.nameOf(seat);
    return { game: game.id, places: places ?? [], reason, ply, resigned, forfeited, you, nameOf };
  }
}
