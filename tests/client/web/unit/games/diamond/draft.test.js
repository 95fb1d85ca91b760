import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "#web/games/diamond/draft.js";

// A chain may pass g4, but not end there.
const LEGAL = {
  moves: ["i4-h5", "i4-g4-g6", "i4-g4-g6-e6", "e3~d6"],
  hops: { i4: { i4: ["g4"], g4: ["i4", "g6"], g6: ["g4", "e6"] } },
};
const draft = (...path) => Object.assign(new Draft(LEGAL), { path });

test("the pieces that can move, and where the chosen one can end, come from the legal moves", () => {
  assert.deepEqual(draft().movable, ["i4", "e3"]);
  assert.deepEqual(draft("i4").ends, ["h5", "g6", "e6"]);
});

test("choosing a hole gives the whole way there, one more hop, or a cut back to it", () => {
  assert.deepEqual(draft("i4").pathTo("e6"), ["i4", "g4", "g6", "e6"]);
  assert.deepEqual(draft("i4", "g4").pathTo("g6"), ["i4", "g4", "g6"]);
  assert.deepEqual(draft("i4", "g4", "g6").pathTo("g4"), ["i4", "g4"]);
  assert.equal(draft("i4").pathTo("a1"), null);
});

test("a move cannot end on a hole that is only passed", () => {
  assert.equal(draft("i4", "g4").isComplete, false);
  assert.equal(draft("i4", "g4", "g6").isComplete, true);
});

test("a chain never goes back, and nothing follows a step", () => {
  assert.deepEqual(draft("i4", "g4").onward, ["g6"]);
  assert.deepEqual(draft("i4", "h5").onward, []);
});

test("a swap is written as one", () => {
  assert.equal(draft("e3", "d6").move, "e3~d6");
});

test("an illegal attempt continues a chain, but replaces a step", () => {
  assert.equal(draft("i4", "g4").attemptAt("a1"), "i4-g4-a1");
  assert.equal(draft("i4", "h5").attemptAt("a1"), "i4-a1");
});
