import assert from "node:assert/strict";
import { test } from "node:test";
import { patternOf } from "#web/games/chess/pattern.js";

/** Where a piece on a4 that goes forward reaches, among other pieces. */
function reached(letter, rule, others = {}) {
  const moves = [{ levels: [[1, 1]], offsets: [[0, 1]], mode: "any", reach: 7, ...rule }];
  const layout = { files: 8, ranks: 8, levels: 1, pieces: [{ letter: "R", moves }] };
  const pieces = new Map(Object.entries({ a4: letter, ...others }));
  return [...patternOf("a4", pieces, layout).keys()].join(" ");
}

test("forward is up for the first seat, and down for the second", () => {
  assert.equal(reached("R", {}), "a5 a6 a7 a8");
  assert.equal(reached("r", {}), "a3 a2 a1");
});

test("a slide ends on an enemy that it may capture, and before any other piece", () => {
  assert.equal(reached("R", {}, { a6: "r" }), "a5 a6");
  assert.equal(reached("R", {}, { a6: "R" }), "a5");
  assert.equal(reached("R", { mode: "move" }, { a6: "r" }), "a5");
});

test("a hop lands just behind the first piece, and needs one", () => {
  assert.equal(reached("R", { hops: true }, { a6: "R" }), "a7");
  assert.equal(reached("R", { hops: true }), "");
});
