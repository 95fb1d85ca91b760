import assert from "node:assert/strict";
import { test } from "node:test";
import { isStep, placeOf, readPieces, squareAt, writeAttempt } from "#web/games/chess/squares.js";

const pieces = [
  { letter: "P", promotes_to: ["Q"] },
  { letter: "K" },
  { letter: "F", exchanges: true },
];
const FLAT = { files: 8, ranks: 8, levels: 1, pieces };
const TALL = { files: 12, ranks: 2, levels: 2 };

test("a square's name has its level only where there are several", () => {
  assert.deepEqual(placeOf("2l1"), { level: 2, file: 12, rank: 1 });
  assert.equal(squareAt(placeOf("2l1"), TALL), "2l1");
  assert.equal(squareAt(placeOf("e4"), FLAT), "e4");
  assert.equal(squareAt(placeOf("i4"), FLAT), null);
});

test("a position's gaps may have two digits", () => {
  assert.deepEqual(Object.fromEntries(readPieces("11k/12 12/K11 g", TALL)), {
    "1l2": "k",
    "2a1": "K",
  });
});

test("a step is to a touching square of the same level", () => {
  assert.deepEqual(
    ["1b2", "1a3", "2a2"].map((to) => isStep("1a1", to)),
    [true, false, false],
  );
});

test("an attempt has the last letter that a promotion or an exchange needs", () => {
  const board = readPieces("8/P7/8/8/8/8/8/4KF2 w", FLAT);
  assert.equal(writeAttempt("a7", "b8", board, FLAT), "a7b8q");
  assert.equal(writeAttempt("e1", "f1", board, FLAT), "e1f1s");
  assert.equal(writeAttempt("e1", "e3", board, FLAT), "e1e3");
});
