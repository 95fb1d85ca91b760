/** @import { Failure, Greeting, Notice, Replies, RoomEvent } from "./protocol.js" */

import { Topic } from "../base/topic.js";
import { Line } from "./line.js";
import { randomText } from "./random.js";

const RETRY_MS = 1000;
const RETRY_GAP_MS = 50;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 4000;
const SLOW_REQUESTS = ["hint", "review"];

/** A request that the server refused. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** The coach's quota may take minutes to come back. @param {Failure} failure */
const isWorthRepeating = ({ code, reason }) =>
  code === "unavailable" || (code === "rate_limited" && reason !== "coach");

/**
 * The server, across any number of sockets. A request is sent again under the same id until it is
 * answered, which the protocol makes safe.
 */
export class Connection {
  /** @type {"connecting" | "online" | "offline"} */
  status = "connecting";
  /** @type {Greeting | null} */
  greeting = null;
  /** `status` changed. What a listener asks on "online" goes ahead of the unanswered requests. */
  changed = new Topic();
  /** @type {Topic<RoomEvent | Notice>} */
  messages = new Topic();
  /** @type {Topic<Failure>} A request was put off, and will be sent again. */
  delays = new Topic();

  #url;
  #identify;
  #prefix = randomText(9);
  #count = 0;
  #helloId = "";
  #failures = 0;
  #lastRetryAt = 0;
  #epoch = Date.now() - performance.now();
  /** @type {Line | null} */
  #line = null;
  /** @type {number | undefined} */
  #redial;
  /**
   * @type {Map<string, {message: {type: string, id: string}, resolve(reply: any): void,
   *   reject(why: any): void}>}
   */
  #pending = new Map();

  /** @param {string} url @param {() => object} identify Gives the fields of `hello`. */
  constructor(url, identify) {
    this.#url = url;
    this.#identify = identify;
    this.#dial();
  }

  /** The time on the server's clock, whatever the device's is set to. */
  now() {
    return this.#epoch + performance.now();
  }

  /**
   * @template {keyof Replies} Type
   * @param {Type} type
   * @param {object} fields
   * @param {AbortSignal} [signal] Stops waiting and retrying.
   * @returns {Promise<Replies[Type]>}
   */
  request(type, fields, signal) {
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

  /** The page or its network is back: test the socket, or dial without waiting. */
  wake() {
    if (this.#line) this.#line.probe();
    else this.#dial();
  }

  /** Start again on a new socket, with a new `hello`. */
  restart() {
    this.#line?.drop();
  }

  #nextId() {
    return `${this.#prefix}-${++this.#count}`;
  }

  /** @param {string} id */
  #send(id) {
    const request = this.#pending.get(id);
    if (!request || this.status !== "online") return;
    this.#line?.send(request.message);
    // A ping overtakes these, so the silence while the coach thinks is not taken for a dead socket.
    if (SLOW_REQUESTS.includes(request.message.type)) this.#line?.probe();
  }

  #dial() {
    clearTimeout(this.#redial);
    this.#line = new Line(this.#url, {
      opened: () => {
        this.#helloId = this.#nextId();
        this.#line?.send({ ...this.#identify(), type: "hello", id: this.#helloId });
      },
      received: (message) => this.#receive(message),
      lost: () => this.#lose(),
      nextId: () => this.#nextId(),
    });
  }

  #lose() {
    this.#line = null;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    // The chance spreads out a crowd that one restart has cut off.
    this.#redial = setTimeout(() => this.#dial(), backoff * (0.5 + Math.random() / 2));
    this.status = "offline";
    this.changed.emit();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type !== "ok" && message.type !== "error") {
      this.messages.emit(message);
      return;
    }
    if (typeof message.now === "number") {
      // A reply can only be late, so the furthest that the server's clock has seemed is the truest.
      const known = message.id === this.#helloId ? -Infinity : this.#epoch;
      this.#epoch = Math.max(known, message.now - performance.now());
    }
    if (message.id !== this.#helloId) this.#settle(message);
    else if (message.type === "ok") this.#greet(message);
    else this.restart();
  }

  /** @param {Greeting} greeting */
  #greet(greeting) {
    const unanswered = [...this.#pending.keys()];
    this.greeting = greeting;
    this.#failures = 0;
    this.status = "online";
    this.changed.emit();
    for (const id of unanswered) this.#send(id);
  }

  /** @param {Failure} failure */
  #delayAfter({ reason, retry_after_ms: wait = RETRY_MS }) {
    if (reason !== "requests") return wait;
    // These share one allowance. Repeated all at once, they would only be put off again.
    const now = performance.now();
    this.#lastRetryAt = Math.max(now, this.#lastRetryAt) + wait + RETRY_GAP_MS;
    return this.#lastRetryAt - now;
  }

  /** @param {Failure & {type: string, id: string}} reply */
  #settle(reply) {
    const request = this.#pending.get(reply.id);
    if (!request) return;
    if (reply.type === "error" && isWorthRepeating(reply)) {
      setTimeout(() => this.#send(reply.id), this.#delayAfter(reply));
      this.delays.emit(reply);
      return;
    }
    this.#pending.delete(reply.id);
    if (reply.type === "ok") request.resolve(reply);
    else request.reject(new Refusal(reply));
  }
}
