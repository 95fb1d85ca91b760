import assert from "node:assert/strict";
import { test } from "node:test";
import { controlPoint, distance, nearest, placeHoles } from "#web/games/diamond/geometry.js";

const LAYOUT = {
  holes: [
    ["top", 0, 0],
    ["left", -1, 1],
    ["right", 1, 1],
    ["bottom", 0, 2],
  ],
  seats: [{ tip: 0 }, { tip: 3 }],
};

test("neighbours are 100 apart, and the opposite seat sees the board upside down", () => {
  const [near, far] = [placeHoles(LAYOUT, 0), placeHoles(LAYOUT, 1)];
  assert.equal(Math.round(distance(near.get("top"), near.get("left"))), 100);
  assert.ok(near.get("bottom").y > 0);
  assert.equal(distance(far.get("top"), near.get("bottom")), 0);
  assert.equal(distance(far.get("left"), near.get("right")), 0);
});

test("a step is straight, and a hop arches upwards whichever way it goes", () => {
  const at = (x) => ({ x, y: 0 });
  assert.deepEqual(controlPoint(at(0), at(100)), at(50));
  assert.ok(controlPoint(at(0), at(200)).y < 0);
  assert.ok(controlPoint(at(200), at(0)).y < 0);
});

test("a tap goes to the nearest of the given holes that is within reach", () => {
  const [points, tap] = [placeHoles(LAYOUT, 0), { x: 10, y: 0 }];
  assert.equal(nearest(points, ["left", "right"], tap, 80), "right");
  assert.equal(nearest(points, ["left"], tap, 80), "left");
  assert.equal(nearest(points, ["left"], tap, 50), null);
});
