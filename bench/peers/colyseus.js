// Colyseus with rooms in memory and plain broadcasts: its cheapest path, with no state sync.
const rules = require("./rules");

/** @param {number} port */
function serve(port) {
  const { Server, Room } = require("@colyseus/core");
  const { WebSocketTransport } = require("@colyseus/ws-transport");
  class Diamond extends Room {
    onCreate() {
      /** @type {number | null} */
      this.patchRate = null;
      const board = rules.start();
      /** @type {string[]} */
      const moves = [];
      /** @type {(client: unknown, message: {ply: number, move: string}) => void} */
      const play = (client, { ply, move }) => {
        const seat = ply % 2;
        if (ply !== moves.length || this.clients[seat] !== client || !rules.play(board, seat, move))
          return;
        moves.push(move);
        this.broadcast("moved", {
          seat,
          ply,
          move,
          path: move.split("-"),
          position: board.join(""),
          turn: 1 - seat,
        });
      };
      this.onMessage("move", play);
    }
  }
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define("diamond", Diamond);
  server.listen(port, "127.0.0.1");
}

/** @type {import("./load.js").OpenRoom} */
async function openRoom(port, _number, onMove) {
  globalThis.WebSocket ??= require("ws");
  const { Client } = require("@colyseus/sdk");
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [await client.create("diamond")];
  while (rooms.length < 3) rooms.push(await client.joinById(rooms[0].roomId));
  for (const room of rooms) room.onMessage("moved", onMove);
  return (ply, move) => rooms[ply % 2].send("move", { ply, move });
}

module.exports = { serve, openRoom };
