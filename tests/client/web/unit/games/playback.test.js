import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Playback } from "#web/games/playback.js";

function start() {
  const calls = [];
  const view = {
    show: ({ move }) => calls.push(`show ${move}`),
    animate: async ({ move }) => calls.push(`animate ${move}`),
  };
  const playback = new Playback(view, { move: "start" });
  calls.length = 0;
  return { playback, calls };
}

test("moves are animated and shown one after another", async () => {
  const { playback, calls } = start();
  for (const move of "ab") playback.push({ move }, false);
  assert.deepEqual([playback.frame.move, playback.latest.move], ["start", "b"]);
  await settled();
  assert.deepEqual(calls, ["animate a", "show a", "animate b", "show b"]);
});

test("a long queue is skipped", async () => {
  const { playback, calls } = start();
  for (const move of "abcdef") playback.push({ move }, false);
  await settled();
  assert.deepEqual(calls, ["animate a", "show f"]);
});

test("one's own move is animated once if it is accepted, and put back if not", async () => {
  const { playback, calls } = start();
  playback.anticipate({ move: "a" });
  playback.push({ move: "a" }, false);
  await settled();
  playback.anticipate({ move: "b" });
  playback.retract();
  assert.deepEqual(calls, ["animate a", "show a", "animate b", "show a"]);
});
