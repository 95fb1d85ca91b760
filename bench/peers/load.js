// One run of the workload against a server that is already listening. Prints its figures as JSON.
// Each room has two players and a spectator, each on a socket, and replays a recorded game.
const { exit } = require("node:process");
const { setTimeout: sleep } = require("node:timers/promises");
const { parseArgs } = require("node:util");
const games = require("./games.json");
const { usage } = require("./usage.js");

/**
 * Seats a room's three clients, and returns the function that sends a move.
 * @callback OpenRoom
 * @param {number} port
 * @param {number} number Counts the rooms from 0.
 * @param {() => void} onMove Called for each client that receives a move.
 * @param {boolean} browser Whether clients also do what a page does between moves.
 * @returns {Promise<(ply: number, move: string) => void>}
 */

const TIME_LIMIT_S = 240;

const { values: args, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    port: { type: "string" },
    pids: { type: "string", default: "" },
    rooms: { type: "string" },
    pace: { type: "string" },
    plies: { type: "string" },
    browser: { type: "boolean", default: false },
  },
});
/** @type {OpenRoom} */
const openRoom = require(`./${positionals[0]}`).openRoom;
const [port, roomCount, pace, plies] = [args.port, args.rooms, args.pace, args.plies].map(Number);
/** @type {string[]} */
const pids = args.pids.split(",");

/**
 * Returns a function that plays a ply, and gives the milliseconds until all three clients had it.
 * @param {number} number
 * @returns {Promise<(ply: number) => Promise<number>>}
 */
async function openTimedRoom(number) {
  let arrivals = 0;
  /** @type {(value?: unknown) => void} */
  let done;
  const send = await openRoom(port, number, () => ++arrivals === 3 && done(), args.browser);
  return async (ply) => {
    const sent = performance.now();
    arrivals = 0;
    await new Promise((resolve) => {
      done = resolve;
      send(ply, games[number % games.length][ply]);
    });
    return performance.now() - sent;
  };
}

async function measure() {
  const idle = usage(pids);
  const rooms = [];
  while (rooms.length < roomCount) rooms.push(await openTimedRoom(rooms.length));
  /** @type {number[]} */
  const latencies = [];
  const before = usage(pids);
  const began = performance.now();
  await Promise.all(
    rooms.map(async (play, number) => {
      for (let ply = 0; ply < plies; ply++) {
        const wait = began + (ply + number / roomCount) * pace - performance.now();
        if (wait > 0) await sleep(wait);
        latencies.push(await play(ply));
      }
    }),
  );
  const seconds = (performance.now() - began) / 1000;
  const after = usage(pids);
  latencies.sort((a, b) => a - b);
  /** @param {number} share */
  const percentile = (share) => Number(latencies[Math.floor(latencies.length * share)].toFixed(2));
  return {
    "moves/s": Math.round(latencies.length / seconds),
    "CPU µs a move": Math.round((after.micros - before.micros) / latencies.length),
    "p50 ms": percentile(0.5),
    "p99 ms": percentile(0.99),
    "KB a room": Math.round((after.kb - idle.kb) / roomCount),
  };
}

setTimeout(() => {
  throw new Error(`The run did not finish in ${TIME_LIMIT_S} s.`);
}, TIME_LIMIT_S * 1000);
measure().then((figures) => {
  console.log(JSON.stringify(figures));
  exit(0);
});
