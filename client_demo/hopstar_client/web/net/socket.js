const QUIET_MS = 8000;
const TICK_MS = 1000;
const OPENING_MS = 8000;
const ANSWER_MS = 5000;
const PROBE_MS = 3000;

/**
 * One WebSocket, given up as soon as it goes silent. A browser sends no pings, and may take
 * minutes to learn that a socket died while the phone slept or changed network.
 */
export class HeartbeatSocket {
  #socket;
  #handlers;
  #listening = new AbortController();
  #receivedAt = Date.now();
  #tickedAt = Date.now();
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  /** @type {number | undefined} */
  #deadline;

  /**
   * @param {string} url
   * @param {{opened(): void, received(message: any): void, lost(close?: CloseEvent): void,
   *   nextId(): string}} handlers
   */
  constructor(url, handlers) {
    const { signal } = this.#listening;
    this.#handlers = handlers;
    this.#socket = new WebSocket(url, "hopstar.v1.json");
    this.#socket.addEventListener("open", handlers.opened, { signal });
    this.#socket.addEventListener("close", (close) => this.drop(close), { signal });
    this.#socket.addEventListener("message", ({ data }) => this.#receive(data), { signal });
    this.#expect(OPENING_MS);
  }

  /** @param {object} message @param {number} [timeoutMs] How long to wait for any reply. */
  send(message, timeoutMs = ANSWER_MS) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expect(timeoutMs);
  }

  /** Ping the server, and drop the socket if no answer comes. */
  probe() {
    this.send({ type: "ping", id: this.#handlers.nextId() }, PROBE_MS);
  }

  /** @param {CloseEvent} [close] Absent if it is this end that gives up. */
  drop(close) {
    this.#listening.abort();
    clearInterval(this.#ticker);
    clearTimeout(this.#deadline);
    this.#socket.close();
    this.#handlers.lost(close);
  }

  /** @param {string} text */
  #receive(text) {
    this.#receivedAt = Date.now();
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#handlers.received(JSON.parse(text));
  }

  /** @param {number} timeoutMs */
  #expect(timeoutMs) {
    this.#deadline ??= setTimeout(() => this.drop(), timeoutMs);
  }

  #tick() {
    const now = Date.now();
    // Not every device fires an event on waking, but a late timer shows that it slept.
    const slept = Math.abs(now - this.#tickedAt) > 3 * TICK_MS;
    this.#tickedAt = now;
    if (this.#deadline === undefined && (slept || now - this.#receivedAt > QUIET_MS)) this.probe();
  }
}
