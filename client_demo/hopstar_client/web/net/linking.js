/** @import { GamesOk, HelloOk } from "./protocol.js" */
import { Refusal, randomText } from "./connection.js";
import { deviceLabel } from "./device.js";
import { SOCKET_URL } from "./session.js";
import { HeartbeatSocket } from "./socket.js";

export const CARD_LENGTH = 16;
const CODE_LENGTHS = [8, CARD_LENGTH, 24];
// Bringing a device's games along takes the server longer than most answers.
const ANSWER_MS = 30_000;

/** The code that a person meant, typed in any case and width or pasted as a link. @param {string} typed */
export function readLinkCode(typed) {
  const folded = typed.normalize("NFKC").toUpperCase();
  const code = /\/(?:LINK|CARD)\/([^/?#\s]+)/.exec(folded)?.[1] ?? folded;
  // A Japanese keyboard types the long vowel mark for a dash.
  const bare = code.replace(/[\s\p{Pd}\p{Cf}ー−]/gu, "");
  return /^[0-9A-Z]+$/.test(bare) && CODE_LENGTHS.includes(bare.length) ? bare : null;
}

/**
 * Make a token a device of the code's player. It has a socket of its own, so that a wrong code
 * costs the page nothing. It rejects with a `Refusal`, or with an `Error` if the socket is lost.
 * @param {string} token @param {string} code
 * @returns {Promise<HelloOk & {name: string}>} With the player's name at their latest table.
 */
export function linkDevice(token, code) {
  return new Promise((resolve, reject) => {
    /** @type {HelloOk | undefined} */
    let greeting;
    let name = "";
    const nextId = () => randomText(9);
    const socket = new HeartbeatSocket(SOCKET_URL, {
      nextId,
      opened: () =>
        socket.send(
          { type: "hello", id: "hello", token, link: code, device: deviceLabel() },
          ANSWER_MS,
        ),
      received(reply) {
        if (reply.id === "hello" && reply.type === "ok") {
          greeting = reply;
          return socket.send({ type: "games", id: "games" });
        }
        if (reply.id === "hello") reject(new Refusal(reply));
        else if (reply.id === "games") name = nameIn(reply, greeting?.player);
        else return;
        socket.drop();
      },
      lost: () =>
        greeting ? resolve({ ...greeting, name }) : reject(new Error("The socket was lost")),
    });
  });
}

/** @param {Partial<GamesOk>} reply @param {string} [player] */
function nameIn({ games = [] }, player) {
  return (
    games.flatMap(({ seats }) => seats).find((seat) => seat.player === player && seat.name)?.name ??
    ""
  );
}
