import assert from "node:assert/strict";
import { test } from "node:test";
import { leader, leads } from "#web/screens/review/lead.js";

const START = { finished: [null, null] };

test("taking turns at the same pace gives nobody a lead", () => {
  const frames = [START, { seat: 0 }, { seat: 1 }];
  assert.deepEqual(
    leads(frames, [
      [9, 10],
      [9, 9],
    ]),
    [
      [0, 0],
      [0, 0],
      [0, 0],
    ],
  );
});

test("a gain is averaged over the last round", () => {
  const frames = [START, { seat: 0 }, { seat: 1 }];
  assert.deepEqual(
    leads(frames, [
      [9, 10],
      [9, 5],
    ]).at(-1),
    [-1, 1],
  );
});

test("the leader's margin is over the next seat", () => {
  assert.deepEqual(leader([-3, 2, 1]), { seat: 1, by: 1 });
});
