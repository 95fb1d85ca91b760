import assert from "node:assert/strict";
import { test } from "node:test";
import { holesOf, isSwap, readPieces, writeMove } from "#web/games/diamond/notation.js";

test("a letter gives a piece's seat, and a capital is a king", () => {
  const layout = { holes: [["a1"], ["b1"], ["b2"]] };
  assert.deepEqual(Object.fromEntries(readPieces("A/.c b", layout)), {
    a1: { seat: 0, king: true },
    b2: { seat: 2, king: false },
  });
});

test("a chain is written with dashes, and a swap with a tilde", () => {
  assert.equal(writeMove(["i4", "g4", "g6"]), "i4-g4-g6");
  assert.equal(writeMove(["e3", "d6"], true), "e3~d6");
  assert.deepEqual(["i4-g4-g6", "e3~d6"].map(holesOf), [
    ["i4", "g4", "g6"],
    ["e3", "d6"],
  ]);
  assert.deepEqual(["i4-g4", "e3~d6"].map(isSwap), [false, true]);
});
