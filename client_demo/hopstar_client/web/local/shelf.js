/** @import { Room } from "../net/protocol.js" */
import { Database, resultOf } from "../base/databases.js";

/** @typedef {Room & {shown_at: number}} Shown */
/**
 * @typedef {object} Note What the server has yet to hear of a game, and what it has answered.
 * @property {{room: string, ply: number}} [discard] The server's game that this one went on from.
 * @property {object} [upload] The fields of `upload`, once Python has worked them out.
 * @property {string} [sent] The game's code on the server.
 * @property {string} [refused] Why the server will never take it.
 */

/** @param {string} code */
const entriesOf = (code, first = 1) => IDBKeyRange.bound([code, first], [code, Infinity]);

/**
 * One profile's local games. `entries` has each log's entries under `[code, seq]`, in the stored
 * format. `rooms` has each room as it was last shown, so that a page can draw it without Python.
 * `notes` has a `Note` for some of them.
 */
export class Shelf {
  #database;
  /** Each message is the code of a log that has changed. */
  changes;

  /** @param {string} name Its database's. */
  constructor(name) {
    this.#database = new Database(name, ["entries", "rooms", "notes"]);
    this.changes = new BroadcastChannel(name);
  }

  /** @param {string} code @returns {Promise<Uint8Array[]>} */
  read(code, first = 1) {
    return this.#database.transact("readonly", ({ entries }) =>
      resultOf(entries.getAll(entriesOf(code, first))),
    );
  }

  /**
   * Add all of these, if the log has just `first - 1`. So two tabs never fork it.
   * @param {string} code @param {number} first @param {Uint8Array[]} added
   */
  async add(code, first, added) {
    const isAdded = await this.#database.transact("readwrite", async ({ entries }) => {
      if ((await resultOf(entries.count(entriesOf(code)))) !== first - 1) return false;
      for (const [index, entry] of added.entries()) entries.add(entry, [code, first + index]);
      return true;
    });
    if (isAdded) this.changes.postMessage(code);
    return isAdded;
  }

  /** @returns {Promise<Shown[]>} */
  rooms() {
    return this.#database.transact("readonly", ({ rooms }) => resultOf(rooms.getAll()));
  }

  /** @param {string} code @returns {Promise<Shown | undefined>} */
  room(code) {
    return this.#database.transact("readonly", ({ rooms }) => resultOf(rooms.get(code)));
  }

  /** Unless its log has gone on or been removed since. @param {Room} room */
  keep(room) {
    return this.#database.transact("readwrite", async ({ entries, rooms }) => {
      const left = await resultOf(entries.count(entriesOf(room.room, room.seq)));
      if (left !== 1) return;
      rooms.put({ ...room, shown_at: Date.now() }, room.room);
    });
  }

  /** @param {string} code @returns {Promise<Note>} */
  async note(code) {
    return (
      (await this.#database.transact("readonly", ({ notes }) => resultOf(notes.get(code)))) ?? {}
    );
  }

  /** Unless the game has been removed. @param {string} code @param {Note} note */
  setNote(code, note) {
    return this.#database.transact("readwrite", async ({ entries, notes }) => {
      if (await resultOf(entries.count(entriesOf(code)))) notes.put(note, code);
    });
  }

  /** @param {string} code */
  async remove(code) {
    await this.#database.transact("readwrite", ({ entries, rooms, notes }) => {
      entries.delete(entriesOf(code));
      rooms.delete(code);
      notes.delete(code);
    });
    this.changes.postMessage(code);
  }
}
