// boardgame.io with its default in-memory store.
const { once } = require("node:events");
const rules = require("./rules");

/** @param {number} port */
function serve(port) {
  const { Server } = require("boardgame.io/server");
  const { INVALID_MOVE } = require("boardgame.io/core");
  /** @type {(context: {G: {board: string[]}, playerID: string}, move: string) => unknown} */
  const hop = ({ G, playerID }, move) =>
    rules.play(G.board, Number(playerID), move) ? undefined : INVALID_MOVE;
  const game = {
    name: "diamond",
    setup: () => ({ board: rules.start() }),
    moves: { hop },
    turn: { maxMoves: 1 },
    disableUndo: true,
  };
  // The inner object goes to Node's `listen`, which keeps the server on loopback.
  Server({ games: [game], origins: [] }).run({ port: { port, host: "127.0.0.1" } });
}

/** @type {import("./load.js").OpenRoom} */
async function openRoom(port, number, onMove) {
  const { io } = require("socket.io-client");
  const matchID = `room${number}`;
  /** @type {{emit: (...message: unknown[]) => void}[]} */
  const sockets = [];
  for (const playerID of ["0", "1", undefined]) {
    const socket = io(`ws://127.0.0.1:${port}/diamond`, {
      transports: ["websocket"],
      forceNew: true,
    });
    socket.emit("sync", matchID, playerID, undefined, 2);
    await once(socket, "sync");
    socket.on("update", onMove);
    sockets.push(socket);
  }
  return (ply, move) => {
    const playerID = String(ply % 2);
    const action = { type: "MAKE_MOVE", payload: { type: "hop", args: [move], playerID } };
    sockets[ply % 2].emit("update", action, ply, matchID, playerID);
  };
}

module.exports = { serve, openRoom };
