/** @import { Failure, HelloOk, Notice, Replies, RoomEvent } from "./protocol.js" */

import { Emitter } from "../base/emitter.js";
import { HeartbeatSocket } from "./socket.js";

const RETRY_MS = 1000;
const RETRY_GAP_MS = 50;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 4000;
const POLICY = 1008;
const SERVICE_RESTART = 1012;
const TRY_AGAIN_LATER = 1013;
const SLOW_REQUESTS = [
  "hint",
  "review",
  "analyse",
  "review_record",
  "judge",
  "games",
  "opponents",
  "account",
  "takeout",
  "erase",
  "practice",
  "puzzle_try",
  "puzzle_done",
  "puzzle_progress",
  "races",
  "upload",
];
/** These may last minutes or for ever, so the person is told instead of being kept waiting. */
const LASTING = [
  "coach",
  "no_archive",
  "archive_down",
  "account_changes",
  "too_many_challenges",
  "organising",
  "reports",
  "uploads",
];

/**
 * Random text in hexadecimal. `crypto.randomUUID` would be withheld over plain HTTP.
 * @param {number} bytes
 */
export function randomText(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** A request that the server refused. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** @param {Failure} failure */
const isWorthRepeating = ({ code, reason = "" }) =>
  (code === "unavailable" || code === "rate_limited") && !LASTING.includes(reason);

/**
 * The server, across any number of sockets. A request is sent again under the same id until it is
 * answered, which the protocol makes safe.
 */
export class Connection {
  /** @type {"connecting" | "online" | "offline"} */
  status = "connecting";
  /** Why the last socket was turned away, if it was: "server_full" or "too_many_connections". */
  refusal = "";
  /** @type {HelloOk | null} */
  greeting = null;
  /** Whether the last socket was closed by a node that is shutting down. */
  wasDrained = false;
  /**
   * `status` changed. Requests made by a listener on "online" are sent before the unanswered ones.
   */
  changed = new Emitter();
  /** @type {Emitter<HelloOk>} A socket's `hello` was answered. It comes just before `changed`. */
  greeted = new Emitter();
  /** @type {Emitter<RoomEvent | Notice>} */
  messages = new Emitter();
  /** @type {Emitter<Failure>} A request was refused for now, and will be retried. */
  delays = new Emitter();
  /** @type {import("../local/start.js").Local | null} In a browser that has the download. */
  local = null;

  /**
   * @type {string | null} To name in the next socket's address. A proxy may choose the node by it,
   * and a node that is full still lets in those who name one.
   */
  room;

  #url;
  /** @type {string | null} */
  #namedRoom = null;
  #wasTurnedAway = false;
  #identify;
  #prefix = randomText(9);
  #count = 0;
  #helloId = "";
  #failures = 0;
  #lastRetryAt = 0;
  #epoch = Date.now() - performance.now();
  /** @type {HeartbeatSocket | null} */
  #socket = null;
  /** @type {number | undefined} */
  #reconnectTimer;
  /**
   * @type {Map<string, {message: {type: string, id: string}, resolve(reply: any): void,
   *   reject(why: any): void, unavailableAt?: number}>}
   */
  #pending = new Map();

  /**
   * @param {string} url
   * @param {() => object | Promise<object>} identify Gives the fields of `hello`. If it fails, so does the
   *   socket.
   * @param {string | null} [room]
   */
  constructor(url, identify, room = null) {
    this.room = room;
    this.#url = url;
    this.#identify = identify;
    this.#connect();
  }

  /** The time on the server's clock, whatever the device's is set to. */
  now() {
    return this.#epoch + performance.now();
  }

  /** Since when a request has been waiting for the server's store to come back, if one has. */
  get unavailableAt() {
    return [...this.#pending.values()].find(({ unavailableAt }) => unavailableAt)?.unavailableAt;
  }

  /**
   * @template {keyof Replies} Type
   * @param {Type} type
   * @param {object} fields
   * @param {AbortSignal} [signal] Stops waiting and retrying.
   * @returns {Promise<Replies[Type]>}
   */
  request(type, fields, signal) {
    return this.local ? this.local.request(type, fields, signal) : this.ask(type, fields, signal);
  }

  /** As `request`, but never of this device. @type {Connection["request"]} */
  ask(type, fields, signal) {
    const id = this.#nextId();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#pending.set(id, { message: { ...fields, type, id }, resolve, reject });
      signal?.addEventListener("abort", () => {
        this.#pending.delete(id);
        reject(signal.reason);
      });
      this.#send(id);
    });
  }

  /** The page or its network is back: test the socket, or connect without waiting. */
  wake() {
    if (this.#socket) this.#socket.probe();
    else this.#connect();
  }

  /** Change to a socket that names `room`, unless this one does or a node has been full. */
  switchSocket() {
    if (this.room === this.#namedRoom || this.status !== "online" || this.#wasTurnedAway) return;
    this.#socket?.retire();
    this.status = "connecting";
    this.#connect();
    this.changed.emit();
  }

  /** Start again on a new socket, with a new `hello`. */
  restart() {
    this.#socket?.drop();
  }

  #nextId() {
    return `${this.#prefix}-${++this.#count}`;
  }

  /** @param {string} id */
  #send(id) {
    const request = this.#pending.get(id);
    if (!request || this.status !== "online") return;
    this.#socket?.send(request.message);
    // These take long, but a ping is answered at once, which shows that the socket is still alive.
    if (SLOW_REQUESTS.includes(request.message.type)) this.#socket?.probe();
  }

  #connect() {
    clearTimeout(this.#reconnectTimer);
    // The room's own node may stay full, so every other try is left to go to any.
    this.#namedRoom = this.refusal && this.#namedRoom ? null : this.room;
    const url = this.#namedRoom ? `${this.#url}&room=${this.#namedRoom}` : this.#url;
    this.#socket = new HeartbeatSocket(url, {
      opened: () => this.#sayHello(),
      received: (message) => this.#receive(message),
      lost: (close) => this.#lose(close),
      nextId: () => this.#nextId(),
    });
  }

  async #sayHello() {
    const socket = this.#socket;
    const fields = await Promise.resolve(this.#identify()).catch(() => null);
    if (socket !== this.#socket) return;
    this.#helloId = this.#nextId();
    if (fields) socket?.send({ ...fields, type: "hello", id: this.#helloId });
    else this.restart();
  }

  /** @param {CloseEvent} [close] */
  #lose(close) {
    this.#socket = null;
    this.wasDrained = close?.code === SERVICE_RESTART;
    this.refusal = close?.code === TRY_AGAIN_LATER ? close.reason : "";
    if (this.refusal) this.#wasTurnedAway = true;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    // Jitter, so that the clients of a restarted server do not all reconnect at once.
    this.#reconnectTimer = setTimeout(() => this.#connect(), backoff * (0.5 + Math.random() / 2));
    // The server asks for a new `hello` in this way when the token's player has changed.
    this.status = close?.code === POLICY && this.status === "online" ? "connecting" : "offline";
    this.changed.emit();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "beat") return;
    if (message.type !== "ok" && message.type !== "error") {
      this.messages.emit(message);
      return;
    }
    if (typeof message.now === "number") {
      // Network delay makes the server's clock look behind, so the largest estimate is the best.
      const known = message.id === this.#helloId ? -Infinity : this.#epoch;
      this.#epoch = Math.max(known, message.now - performance.now());
    }
    if (message.id !== this.#helloId) this.#settle(message);
    else if (message.type === "ok") this.#greet(message);
    else this.restart();
  }

  /** @param {HelloOk} greeting */
  #greet(greeting) {
    const unanswered = [...this.#pending.keys()];
    this.greeting = greeting;
    this.#failures = 0;
    this.wasDrained = false;
    this.greeted.emit(greeting);
    this.status = "online";
    this.changed.emit();
    for (const id of unanswered) this.#send(id);
  }

  /** @param {Failure} failure */
  #delayAfter({ reason, retry_after_ms: wait = RETRY_MS }) {
    if (reason !== "requests") return wait;
    // These share one rate limit, so retry them one after another or they are refused again.
    const now = performance.now();
    this.#lastRetryAt = Math.max(now, this.#lastRetryAt) + wait + RETRY_GAP_MS;
    return this.#lastRetryAt - now;
  }

  /** @param {Failure & {type: string, id: string}} reply */
  #settle(reply) {
    const request = this.#pending.get(reply.id);
    if (!request) return;
    if (reply.type === "error" && isWorthRepeating(reply)) {
      if (reply.code === "unavailable") request.unavailableAt ??= this.now();
      setTimeout(() => this.#send(reply.id), this.#delayAfter(reply));
      this.delays.emit(reply);
      return;
    }
    this.#pending.delete(reply.id);
    if (reply.type === "ok") request.resolve(reply);
    else request.reject(new Refusal(reply));
  }
}
