/** @import { Game } from "../games/game.js" */
/** @import { Frame, Options } from "../net/protocol.js" */

import { Emitter } from "../base/emitter.js";
import { hasString, t } from "../base/i18n.js";
import { colorName } from "../ui/colors.js";

/** A game's positions, players and result, from a room or from a record. */
export class Timeline {
  /** Its moves, its players or its outcome changed. */
  changed = new Emitter();
  /** @type {Frame[]} The first position, then one for each move. */
  frames = [];
  /** @type {string[]} What each seat's player is called, if anything. */
  players = [];
  /** @type {number[] | null} */
  places = null;
  /** @type {string | null} */
  reason = null;
  /** More moves may come. */
  isLive = false;
  /** @type {number | null} The seat of the person who is looking, if they had one. */
  ownSeat = null;

  /** @param {Game} game @param {Options} options @param {any} layout @param {string[]} colors */
  constructor(game, options, layout, colors) {
    this.game = game;
    this.options = options;
    this.layout = layout;
    this.colors = game.sides ?? colors;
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
    const name = this.players[seat];
    const isOwn = name && this.players.filter((other) => other === name).length === 1;
    return isOwn ? name : colorName(this.colors[seat]);
  }

  /** Who won, in words, once the game has ended. */
  get verdict() {
    const { places, colors } = this;
    if (!places) return "";
    const winners = [...colors.keys()].filter((seat) => places[seat] === 1);
    if (colors.length === 1 || !winners.length) return t("replay.over");
    if (winners.length > 1) return t("replay.draw");
    return t("replay.wins", { name: this.nameOf(winners[0]) });
  }

  /** Why it ended, if there are words for that. */
  get cause() {
    const key = [`${this.game.id}.ended.${this.reason}`, `result.${this.reason}`].find(hasString);
    return key ? t(key) : "";
  }
}

/** @param {string} [level] */
export const cpuName = (level) =>
  hasString(`level.${level}`) ? `CPU ${t(`level.${level}`)}` : "CPU";
