/** @import { Bookmark } from "../../base/bookmarks.js" */
/** @import { GameSummary } from "../../net/protocol.js" */
/** @import { Game } from "../game.js" */
import { hasString, t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { hasCompany } from "../../net/game-list.js";
import { me } from "../../net/my-games.js";
import { connection } from "../../net/session.js";
import { seatMark } from "../../ui/colors.js";
import { fill, h, setText } from "../../ui/dom.js";
import { FRONT_GAME, loadGame } from "../registry.js";
import { Picture } from "./picture.js";
import { company, standing, timeLeft } from "./words.js";

/** One of a player's games, as a link to its table. Its height is the same whatever it says. */
export class GameRow {
  #title = h("strong");
  #state = h("span", { class: "summary-state" });
  #time = h("span");
  #detail = h("small");
  #picture;
  /** @type {Game | undefined} */
  #game;
  #draw = () => {};

  /** @param {string} room @param {string} id The game's. @param {AbortSignal} signal */
  constructor(room, id, signal) {
    this.#picture = new Picture(signal);
    const line = h("span", { class: "summary-line" }, this.#state, " ", this.#time);
    const words = h("span", { class: "summary-words" }, this.#title, " ", line, " ", this.#detail);
    this.link = h("a", { class: "summary", href: `/r/${room}` }, this.#picture.element, words);
    /** Null for a game that this page does not know, or cannot fetch. */
    this.loaded = loadGame(id).then(
      (game) => {
        this.#game = game;
        this.#draw();
        return game;
      },
      () => null,
    );
  }

  /** @param {GameSummary} summary @param {boolean} [isStale] The turn may have passed since. */
  show(summary, isStale = false) {
    this.#draw = () => {
      const { game, seats, status, ply, updated_at } = summary;
      const colors = this.#game?.sides ?? seats.map(({ color }) => color);
      const move = t("summary.move", { count: ply + 1 });
      const isKnown = !isStale || status !== "playing";
      const { text, kind } = isKnown ? standing(summary, me()) : { text: move, kind: "quiet" };
      const who = company(summary, me(), colors);
      const name = this.#name(game);
      // Without people to name, the game itself tells one row from the next.
      const isNamed = game === FRONT_GAME || seats.some(({ player }) => player && player !== me());
      const showsMove = status === "playing" && isKnown && hasCompany(summary, me());
      this.link.dataset.kind = kind;
      setText(this.#title, isNamed ? who : name);
      setText(this.#state, text);
      setText(this.#time, isKnown ? timeLeft(summary, connection.now()) : "");
      setText(this.#detail, `${showsMove ? move : nameDay(updated_at)} · ${isNamed ? name : who}`);
      if (this.#game) this.#picture.show(this.#game, summary, me());
    };
    this.#draw();
  }

  /** A bookmark from an early release has neither names nor a position. @param {Bookmark} bookmark */
  showBookmark({ game, mode, ply, colors, at }) {
    fill(
      this.#picture.element,
      ...colors.filter((color) => hasString(`color.${color}`)).map(seatMark),
    );
    this.#draw = () => {
      const who = hasString(`summary.${mode}`) ? ` · ${t(`summary.${mode}`)}` : "";
      setText(this.#title, this.#name(game));
      setText(this.#state, t("summary.move", { count: ply + 1 }));
      setText(this.#detail, nameDay(at) + who);
    };
    this.#draw();
  }

  /** @param {string} id */
  #name(id) {
    return hasString(`${id}.name`) ? t(`${id}.name`) : "…";
  }
}
