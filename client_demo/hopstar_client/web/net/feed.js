/** @import { Connection } from "./connection.js" */
/** @typedef {Connection | import("../local/connection.js").LocalConnection} Source */
/** @import { ChatLine, Failure, Notice, Presence, Room, RoomEvent } from "./protocol.js" */

import { Emitter } from "../base/emitter.js";
import { Refusal } from "./connection.js";
import { fold } from "./room.js";

const CHAT_LINES = 200;

/** @type {Set<Feed>} The feeds that are open. The server counts several on one room as one. */
const open = new Set();

/** Stop watching a room, unless a feed needs it. @param {Source} connection @param {string} code */
export function unwatch(connection, code) {
  if (![...open].some((feed) => feed.code === code)) tellUnwatched(connection, code);
}

/** @param {Source} connection @param {string} code */
function tellUnwatched(connection, code) {
  if (connection.status !== "online") return;
  // A lost connection ends the watching too, and a retry could undo a later `watch`.
  const once = new AbortController();
  connection.changed.on(() => once.abort(), once.signal);
  connection.request("unwatch", { room: code }, once.signal).catch(() => {});
}

/** Whether the room is gone, or is not for this player. @param {Failure} failure */
export const isForGood = ({ code }) => code === "unknown_room" || code === "not_allowed";

/** One watched room, kept up to date across lost connections. */
export class Feed {
  /** @type {Room | null} */
  room = null;
  /** @type {Room | null} The room as it was before the latest event. */
  previous = null;
  /** @type {Map<string, ChatLine>} The recent lines, by their keys. */
  chat = new Map();
  /** @type {Presence | null} */
  presence = null;
  /** True while the events that arrive are those missed during a lost connection. */
  catchingUp = false;
  /** @type {Emitter<RoomEvent>} Each event, once it is part of `room`. */
  events = new Emitter();
  /** @type {Emitter<Notice>} */
  notices = new Emitter();
  /** @type {Emitter<ChatLine>} Each line of chat, once. */
  said = new Emitter();
  /** All that was missed has arrived. */
  caughtUp = new Emitter();
  /** @type {Emitter<Failure>} The room cannot be watched, or can no longer be. */
  closed = new Emitter();

  /** The server, or for a local room the worker. */
  source;
  /** @type {number | undefined} */
  #drainedAt;
  #watching = new AbortController();
  static #areResting = false;

  /**
   * Stop watching every room, so that the server counts the person as away; or catch up again.
   * @param {boolean} areResting
   */
  static rest(areResting) {
    if (Feed.#areResting === areResting) return;
    Feed.#areResting = areResting;
    for (const feed of open) {
      if (areResting) tellUnwatched(feed.source, feed.code);
      feed.#watch();
    }
  }

  /** @param {Connection} server @param {string} code @param {AbortSignal} signal */
  constructor(server, code, signal) {
    const connection = server.local?.at(code) ?? server;
    this.source = connection;
    this.code = code;
    open.add(this);
    connection.messages.on((message) => this.#receive(message), signal);
    connection.changed.on(() => this.#watch(), signal);
    signal.addEventListener("abort", () => {
      this.#watching.abort();
      open.delete(this);
      unwatch(connection, code);
    });
    this.#watch();
  }

  /**
   * When the server stopped the clocks, if it could not say so in an event. A node pauses them
   * after it has closed its sockets, and gives back the time for which its store was down.
   */
  get pausedAt() {
    return this.#drainedAt ?? this.source.unavailableAt;
  }

  /** Ask for a new snapshot. */
  refresh() {
    if (this.room) this.room = { ...this.room, mark: "" };
    this.#watch();
  }

  async #watch() {
    this.#watching.abort();
    if (this.source.wasDrained) this.#drainedAt ??= this.source.now();
    if (this.source.status !== "online" || Feed.#areResting) return;
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const since = this.room?.mark ? { after: this.room.seq, mark: this.room.mark } : {};
    this.catchingUp = true;
    try {
      await this.source.request("watch", { room: this.code, ...since }, signal);
      this.catchingUp = false;
      this.#drainedAt = undefined;
      this.caughtUp.emit();
    } catch (error) {
      if (error instanceof Refusal) this.closed.emit(error.failure);
      else if (!signal.aborted) throw error;
    }
  }

  /** @param {RoomEvent | Notice} message */
  #receive(message) {
    if (!("room" in message) || message.room !== this.code) return;
    if ("seq" in message) {
      this.#advance(message);
      return;
    }
    if (message.type === "presence") this.presence = message;
    if (message.type === "closed") {
      // An ended game outlives its room, and watching it again brings it back from the archive.
      if (message.code === "unknown_room" && this.room?.status === "ended") this.#watch();
      else this.closed.emit(message);
    }
    if (message.type === "chat") for (const line of message.lines) this.#addChatLine(line);
    this.notices.emit(message);
  }

  /** @param {ChatLine} line */
  #addChatLine(line) {
    if (this.chat.has(line.key)) return;
    this.chat.set(line.key, line);
    const [oldest] = this.chat.keys();
    if (this.chat.size > CHAT_LINES) this.chat.delete(oldest);
    this.said.emit(line);
  }

  /** @param {RoomEvent} event */
  #advance(event) {
    const before = this.room;
    if (event.type === "snapshot") {
      this.room = event;
    } else if (this.room && event.seq === this.room.seq + 1) {
      this.room = fold(this.room, event);
    } else {
      if (this.room && event.seq > this.room.seq && !this.catchingUp) this.#watch();
      return;
    }
    this.previous = before;
    this.events.emit(event);
  }
}
