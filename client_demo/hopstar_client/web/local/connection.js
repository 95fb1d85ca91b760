/** @import { Notice, Replies, Room, RoomEvent } from "../net/protocol.js" */
import { Emitter } from "../base/emitter.js";
import { PROFILE } from "../base/profiles.js";
import { Refusal, randomText } from "../net/connection.js";
import { identityOf } from "../net/identity.js";
import { listedOf, me } from "../net/my-games.js";
import { fold } from "../net/room.js";
import { DATABASE, shelf } from "./logs.js";

/**
 * The worker, as a table sees a `Connection`. It is always online: a request waits while Python
 * starts, and meanwhile a room is shown as it last was.
 */
export class LocalConnection {
  status = /** @type {const} */ ("online");
  wasDrained = false;
  unavailableAt = undefined;
  changed = new Emitter();
  /** @type {Emitter<RoomEvent | Notice>} */
  messages = new Emitter();
  /** @type {Emitter<string>} The reason why a log could not be read or saved. */
  troubles = new Emitter();
  /** A game has ended, and is listed so on the shelf. */
  ended = new Emitter();
  isUp = false;

  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<void> | null} */
  #greeting = null;
  #prefix = randomText(9);
  #count = 0;
  /** @type {Map<string, {resolve(reply: any): void, reject(why: unknown): void}>} */
  #pending = new Map();
  /** @type {Map<string, Room>} */
  #rooms = new Map();

  now() {
    return Date.now();
  }

  /** Start Python, unless that has begun. */
  start() {
    this.#greeting ??= this.#greet();
    return this.#greeting;
  }

  /** The name or the player has changed. */
  greetAgain() {
    this.#greeting &&= this.#greet();
    this.#greeting?.catch(() => {});
  }

  /**
   * @template {keyof Replies} Type
   * @param {Type} type @param {any} fields @param {AbortSignal} [signal]
   * @returns {Promise<Replies[Type]>}
   */
  request(type, fields, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason));
      if (type === "watch" && !this.isUp) this.#showAsLast(fields.room);
      const ask = () => (signal?.aborted ? null : this.#ask({ ...fields, type }));
      this.start().then(ask).then(resolve, reject);
    });
  }

  /** Keep bytecode of all that Python has loaded so far. */
  async compile() {
    await this.start();
    await this.#post((id) => ({ id, call: "compile" }));
  }

  /** The fields of `upload` for a finished game, or null if no person played. @param {string} code */
  async describe(code) {
    await this.start();
    return JSON.parse(await this.#post((id) => ({ id, call: "describe", code })));
  }

  /** The next request starts another worker. */
  stop() {
    this.#worker?.terminate();
    this.#worker = this.#greeting = null;
    this.isUp = false;
  }

  async #greet() {
    this.#worker ??= this.#spawn();
    const { token, name } = identityOf(PROFILE);
    // The ids that this profile had before it was linked, so that it keeps those seats.
    const hosts = (await shelf.rooms().catch(() => [])).map(({ host }) => host);
    const alias = me() && [...new Set([me(), ...hosts])].join(" ");
    const hello = { type: "hello", token: token.get(), name: name.get() || null, alias };
    const { player } = await this.#ask(hello);
    // A profile that was added with no network has not heard its id from the server.
    if (!me()) listedOf(PROFILE).set({ player, games: [] });
    this.isUp = true;
  }

  #spawn() {
    const worker = new Worker("/local/worker.js", { type: "module", name: DATABASE });
    worker.onerror = ({ message }) => this.#fail(message);
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.#receive(JSON.parse(data));
      else if (data.trouble) this.troubles.emit(data.trouble);
      else if (data.id) this.#settle(data.id, data.result, data.error && new Error(data.error));
      else this.#fail(data.failure);
    };
    return worker;
  }

  /** @param {object} message */
  #ask(message) {
    return this.#post((id) => JSON.stringify({ ...message, id }));
  }

  /** @param {(id: string) => unknown} write @returns {Promise<any>} */
  #post(write) {
    const id = `${this.#prefix}-${++this.#count}`;
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw notStarted("");
      this.#pending.set(id, { resolve, reject });
      this.#worker.postMessage(write(id));
    });
  }

  /** @param {string} id @param {unknown} result @param {Error | null} error */
  #settle(id, result, error) {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) request?.reject(error);
    else request?.resolve(result);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "ok" || message.type === "error") {
      this.#settle(message.id, message, message.type === "ok" ? null : new Refusal(message));
      return;
    }
    if ("seq" in message) this.#keep(message);
    this.messages.emit(message);
  }

  /** @param {RoomEvent} event */
  #keep(event) {
    const before = this.#rooms.get(event.room);
    const isNext = before && event.seq === before.seq + 1;
    const room = event.type === "snapshot" ? event : isNext && fold(before, event);
    if (!room) return;
    this.#rooms.set(room.room, room);
    if (!room.mark) return;
    const tell = () => room.status === "ended" && this.ended.emit();
    // The log is what counts, and the next snapshot makes up for a failure here.
    shelf.keep(room).then(tell, () => {});
  }

  /** @param {string} code */
  async #showAsLast(code) {
    const room = await shelf.room(code).catch(() => null);
    if (room && !this.isUp) this.messages.emit({ ...room, type: "snapshot" });
  }

  /** @param {string} cause */
  #fail(cause) {
    this.stop();
    for (const { reject } of this.#pending.values()) reject(notStarted(cause));
    this.#pending.clear();
  }
}

/** @param {string} message */
const notStarted = (message) =>
  new Refusal({ code: "unavailable", reason: "not_started", message });
