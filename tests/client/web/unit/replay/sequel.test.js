import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_MOVES } from "#web/net/limits.js";
import { planSequel, usualTakers } from "#web/replay/sequel.js";

/** Three seats, with seat 1 to move. */
function takers({ finished = [null, null, null], ...fields }) {
  const blank = { colors: ["red", "yellow", "green"], levels: [], resigned: [] };
  const frames = [{ turn: 1, finished }];
  return usualTakers({ ...blank, ownSeats: [], namesakes: [], frames, ...fields }, 0).join(" ");
}

test("a person keeps every seat that was theirs, whoever is to move", () => {
  assert.equal(takers({ ownSeats: [0, 2] }), "me cpu me");
  assert.equal(takers({ namesakes: [2] }), "cpu cpu me");
  assert.equal(takers({ ownSeats: [0], resigned: [0], finished: [3, null, null] }), "me cpu cpu");
});

test("anybody else gets a person's side before a CPU's, and never one that has finished", () => {
  const levels = [undefined, "easy", "strong"];
  assert.equal(takers({ levels }), "me cpu cpu");
  assert.equal(takers({ levels, finished: [1, null, null] }), "cpu me cpu");
  assert.equal(takers({ ownSeats: [0], finished: [1, null, null] }), "me me cpu");
});

test("a game past the limit brings its latest moves, from the position before them", () => {
  const frames = Array.from({ length: 1200 }, (_, ply) => ({ position: ply, move: ply }));
  const { position, moves } = planSequel({ game: {}, frames }, MOST_MOVES + 5, []);
  assert.deepEqual([position, moves[0], moves.length], [5, 6, MOST_MOVES]);
});
