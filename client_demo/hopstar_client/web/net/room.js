/** @import { Room, RoomEvent } from "./protocol.js" */

/**
 * The room after one more event, other than a snapshot. Neither argument is changed.
 * @param {Room} room
 * @param {RoomEvent} event
 * @returns {Room}
 */
export function fold(room, event) {
  return { ...room, seq: event.seq, mark: event.mark, ...changes(room, event) };
}

/** @param {Room} room @param {RoomEvent} event @returns {Partial<Room>} */
function changes(room, event) {
  const clocks = ("clocks" in event && event.clocks) || room.clocks;
  switch (event.type) {
    case "seated": {
      const last = { ...room.last, finished: event.finished ?? room.last.finished };
      return { seats: event.seats, host: event.host, last };
    }
    case "configured":
      return { settings: event.settings };
    case "started": {
      const { turn, position } = event;
      const last = { ...room.last, turn, position };
      const legal = event.legal ?? null;
      return { status: "playing", turn, position, last, clocks, starts_at: null, legal };
    }
    case "moved": {
      const { position, turn = null, finished, facts, seat, move, path, covered = false } = event;
      return {
        moves: [...room.moves, move],
        covered: covered ? [...room.covered, event.ply] : room.covered,
        ply: event.ply + 1,
        last: { position, turn, finished, facts, seat, move, path, covered },
        position,
        turn,
        clocks,
        legal: event.legal ?? null,
      };
    }
    case "timed":
      return { clocks };
    case "offered":
      return { offer: event.offer ?? null };
    case "undone":
      // The position is unknown until the snapshot that follows. With no turn nobody moves, and
      // with no mark a connection that is cut here asks for that snapshot.
      return {
        moves: room.moves.slice(0, event.ply),
        covered: room.covered.filter((ply) => ply < event.ply),
        ply: event.ply,
        turn: null,
        offer: null,
        mark: "",
      };
    case "ended": {
      const { places, reason, position } = event;
      const last = { ...room.last, position, turn: null, finished: places };
      const outcome = { places, reason, ended_at: event.at };
      return { ...outcome, status: "ended", turn: null, offer: null, position, last, clocks };
    }
    case "rematched":
      return { rematch: event.next };
    default:
      return {};
  }
}

/** Whether it is the code of a room on this device. @param {string} [code] */
export const isLocal = (code) => code?.[0] === "L";

/**
 * The code that a person meant, typed in any case and width or pasted as a link.
 * @param {string} typed
 */
export function readCode(typed) {
  const folded = typed.normalize("NFKC").toUpperCase();
  const code = /\/R\/([^/?#\s]+)/.exec(folded)?.[1] ?? folded;
  // A Japanese keyboard types the long vowel mark for a dash.
  const bare = code.replace(/[\s\p{Pd}\p{Cf}ー−]/gu, "");
  return /^[0-9A-Z]{10}$/.test(bare) ? bare : null;
}
