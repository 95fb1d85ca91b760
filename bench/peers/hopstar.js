// Hopstar's clients, which speak its protocol in MessagePack.
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const { setTimeout } = require("node:timers");
const { decode, encode } = require("@msgpack/msgpack");
const WebSocket = require("ws");

/** @typedef {(request: object) => Promise<{room?: string}>} Ask Sends a request, and gives its reply. */

const QUIET_MS = 9200;

/**
 * @param {number} port
 * @param {() => void} onMove
 * @param {boolean} browser
 * @param {number} [seat] None for a spectator.
 * @returns {Promise<Ask>}
 */
async function connect(port, onMove, browser, seat) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, "hopstar.v1.msgpack");
  const waiting = new Map();
  /** @type {{refresh: () => void} | undefined} */
  let heartbeat;
  socket.on("message", (/** @type {Uint8Array} */ data) => {
    heartbeat?.refresh();
    const message = decode(data);
    if (message.type === "error") throw new Error(JSON.stringify(message));
    if (message.type === "moved") {
      onMove();
      const lacksLegal = browser && message.turn === seat && !message.legal;
      if (lacksLegal) ask({ type: "legal", room: message.room });
    }
    if (message.type === "ok") {
      waiting.get(message.id)(message);
      waiting.delete(message.id);
    }
  });
  await once(socket, "open");
  /** @type {Ask} */
  const ask = (request) =>
    new Promise((resolve) => {
      const id = randomUUID();
      waiting.set(id, resolve);
      socket.send(encode({ ...request, id }));
    });
  await ask({ type: "hello", beats: browser, legal: browser });
  if (browser) heartbeat = setTimeout(() => ask({ type: "ping" }), QUIET_MS);
  return ask;
}

/**
 * With `browser`, clients do what the page does: they opt in to beats and to the legal moves, and
 * ping or ask if those do not come. Keep this in step with the page.
 * @type {import("./load.js").OpenRoom}
 */
async function openRoom(port, _number, onMove, browser) {
  /** @type {Ask[]} */
  const clients = [];
  for (const seat of [0, 1, undefined]) clients.push(await connect(port, onMove, browser, seat));
  const { room } = await clients[0]({
    type: "create",
    game: "diamond",
    options: { preset: "standard" },
    seats: ["me", "open"],
  });
  await clients[1]({ type: "join", room });
  await clients[2]({ type: "watch", room });
  return (ply, move) => clients[ply % 2]({ type: "move", room, ply, move });
}

module.exports = { openRoom };
