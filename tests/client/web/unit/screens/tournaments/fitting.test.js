import assert from "node:assert/strict";
import { test } from "node:test";
import { fitGrid, pageOf } from "#web/screens/tournaments/fitting.js";

const WALL = { width: 1520, height: 980 };

test("the grid has a place for every board, and no empty row", () => {
  for (const seats of [2, 3]) {
    for (let count = 1; count <= 20; count++) {
      const { columns, rows } = fitGrid(count, seats, WALL);
      assert.ok(columns * rows >= count && columns * (rows - 1) < count, `${count} of ${seats}`);
    }
  }
});

test("six boards stand in two rows on a wide wall, and in three on a tall one", () => {
  assert.equal(fitGrid(6, 2, WALL).rows, 2);
  assert.equal(fitGrid(6, 2, { width: 900, height: 1600 }).rows, 3);
});

test("pages are even, show everything once, and wrap in both directions", () => {
  const items = [...Array(21).keys()];
  const [first, second] = [0, 1].map((turn) => pageOf(items, 20, turn).shown);
  assert.deepEqual([first.length, second.length], [11, 10]);
  assert.deepEqual([...first, ...second], items);
  assert.deepEqual(pageOf(items, 20, 2).shown, first);
  assert.deepEqual(pageOf(items, 20, -1).shown, second);
  assert.deepEqual(pageOf([], 20, 5), { shown: [], page: 1, pages: 1, size: 0 });
});
