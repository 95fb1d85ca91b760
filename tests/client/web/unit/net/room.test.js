import assert from "node:assert/strict";
import { test } from "node:test";
import { fold, readCode } from "#web/net/room.js";

const playing = () => ({
  seq: 4,
  mark: "m4",
  status: "playing",
  moves: ["a1", "b1"],
  covered: [1],
  ply: 2,
  turn: 0,
  clocks: { left_ms: [9, 9], since: 1 },
  offer: { id: 1 },
  last: { position: "2/4/7 a", turn: 0, finished: [null, null] },
});
const after = (event) => fold(playing(), { seq: 5, mark: "m5", ...event });
const MOVE = { type: "moved", ply: 2, seat: 0, move: "c7", position: "2/4/0 b", turn: 1 };

test("a move advances the room, and keeps the clocks unless it has its own", () => {
  const room = after(MOVE);
  assert.deepEqual([room.moves, room.ply, room.turn], [["a1", "b1", "c7"], 3, 1]);
  assert.equal(room.last.position, "2/4/0 b");
  assert.deepEqual(room.clocks, playing().clocks);
  assert.equal(after({ ...MOVE, clocks: { since: 2 } }).clocks.since, 2);
});

test("a covered move is listed, in a new room", () => {
  const room = playing();
  assert.deepEqual(fold(room, { ...MOVE, covered: true }).covered, [1, 2]);
  assert.deepEqual(room, playing());
});

test("after a takeback there is no turn or mark until the snapshot", () => {
  const { moves, covered, ply, turn, offer, mark } = after({ type: "undone", ply: 1 });
  assert.deepEqual([moves, covered, ply, turn, offer, mark], [["a1"], [], 1, null, null, ""]);
});

test("the end gives the places, and drops the turn and the offer", () => {
  const room = after({ type: "ended", places: [2, 1], reason: "resigned", at: 99 });
  assert.deepEqual([room.status, room.turn, room.offer, room.ended_at], ["ended", null, null, 99]);
  assert.deepEqual(room.last.finished, [2, 1]);
});

test("an event from a newer server changes only the number and the mark", () => {
  assert.deepEqual(after({ type: "unheard_of" }), { ...playing(), seq: 5, mark: "m5" });
});

test("a code may be typed in any case and width, or pasted as a link", () => {
  for (const typed of [
    "k7mq2 xw9bd",
    "Ｋ７ＭＱ２ーＸＷ９ＢＤ",
    "https://a.example/r/K7MQ2XW9BD#key=1",
  ]) {
    assert.equal(readCode(typed), "K7MQ2XW9BD");
  }
  for (const typed of ["", "K7MQ2XW9B", "K7MQ2XW9BDD", "K7MQ2XW9B!"])
    assert.equal(readCode(typed), null);
});
