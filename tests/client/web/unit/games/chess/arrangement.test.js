import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "#web/games/chess/arrangement.js";

const LAYOUT = { files: 12, ranks: 8, levels: 3 };

test("a tall box stacks the levels in order, within its height", () => {
  const {
    width,
    height,
    spots: [first, second, third],
  } = arrange(LAYOUT, 2, 1.8);
  assert.ok(first.y < second.y && second.y < third.y);
  assert.ok(second.scale === 1 && first.scale < 1);
  assert.ok(height <= 1.8 * width);
});

test("a short box puts the large level under a row of the others", () => {
  const [large, left, right] = arrange(LAYOUT, 1, 1).spots;
  assert.equal(large.scale, 1);
  assert.equal(left.y, right.y);
  assert.ok(left.x < right.x && left.y < large.y);
});
