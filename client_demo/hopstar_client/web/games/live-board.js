/** @import { Options, Room } from "../net/protocol.js" */
/** @import { Game } from "./game.js" */
import { Emitter } from "../base/emitter.js";
import { Feed } from "../net/feed.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/refusals.js";
import { Playback } from "./playback.js";
import { loadGame } from "./registry.js";

/** @type {Map<string, Promise<{layout: any}>>} A page's boards mostly share one layout. */
const layouts = new Map();

/** @param {string} game @param {Options} options */
function layoutOf(game, options) {
  const key = JSON.stringify([game, options]);
  const asking = layouts.get(key) ?? connection.request("preview", { game, options });
  layouts.set(key, asking);
  asking.catch(() => layouts.delete(key));
  return asking;
}

/** A room's board that takes no input and plays each move as it is made. */
export class LiveBoard {
  /** It has no size of its own: the board fits itself to the box that the page gives this. */
  element = h("div", { class: "live-board", "aria-hidden": "true", inert: true });
  /** The room has changed, or its board has been drawn. */
  changed = new Emitter();
  /** @type {Game | undefined} */
  game;
  /** @type {Playback | undefined} */
  #playback;
  #colors = "";

  /** @param {string} code @param {AbortSignal} signal Stops watching the room. */
  constructor(code, signal) {
    this.feed = new Feed(connection, code, signal);
    this.feed.events.on(({ type }) => {
      const room = /** @type {Room} */ (this.feed.room);
      if (this.#colors !== String(room.seats.map(({ color }) => color))) attempt(this.#draw(room));
      else if (type === "moved")
        this.#playback?.push(room.last, this.feed.catchingUp || document.hidden);
      else if (type === "snapshot" || type === "started") this.#playback?.jump(room.last);
      this.changed.emit();
    }, signal);
  }

  /** @param {Room} room */
  async #draw({ game: id, options, seats }) {
    const colors = seats.map(({ color }) => color);
    this.#colors = String(colors);
    const [game, { layout }] = await Promise.all([loadGame(id), layoutOf(id, options)]);
    const view = game.createView({ layout, options, colors: game.sides ?? colors, viewpoint: 0 });
    this.game = game;
    this.#playback = new Playback(view, /** @type {Room} */ (this.feed.room).last);
    this.element.replaceChildren(view.element);
    this.changed.emit();
  }
}
