/** The server sends something at least every 9 s. An older one must be asked. */
const QUIET_MS = 9200;
const TICK_MS = 1000;
const OPENING_MS = 8000;
const ANSWER_MS = 5000;
const PROBE_MS = 3000;
const QUIET_PROBE_MS = 2500;
const HANDOVER_MS = 5000;

/**
 * One WebSocket, given up as soon as it goes silent. A browser sends no pings, and may take
 * minutes to learn that a socket died while the phone slept or changed network.
 */
export class HeartbeatSocket {
  #socket;
  #handlers;
  #listening = new AbortController();
  #tickedAt = Date.now();
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  /** @type {number | undefined} */
  #deadline;
  /** @type {number | undefined} */
  #quiet;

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
  probe(timeoutMs = PROBE_MS) {
    this.send({ type: "ping", id: this.#handlers.nextId() }, timeoutMs);
  }

  /** @param {CloseEvent} [close] Absent if it is this end that gives up. */
  drop(close) {
    this.#stopListening();
    this.#socket.close();
    this.#handlers.lost(close);
  }

  /** Stay open but unheard while another socket takes over, so that nobody sees an absence. */
  retire() {
    this.#stopListening();
    setTimeout(() => this.#socket.close(), HANDOVER_MS);
  }

  #stopListening() {
    this.#listening.abort();
    clearInterval(this.#ticker);
    clearTimeout(this.#deadline);
    clearTimeout(this.#quiet);
  }

  /** @param {string} text */
  #receive(text) {
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => this.probe(QUIET_PROBE_MS), QUIET_MS);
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
    if (this.#deadline === undefined && slept) this.probe();
  }
}
