import assert from "node:assert/strict";
import { test } from "node:test";
import "../../browser.js";
import { loadBundle } from "#web/base/i18n.js";
import { company, opponentName, standing, timeLeft } from "#web/games/summary/words.js";

await Promise.all(["base", "games/summary"].map(loadBundle));

const person = (player, name) => ({ kind: "person", player, name });
const [ME, BEN, CPU] = [person("me"), person("ben", "Ben"), { kind: "cpu" }];
const against = (...seats) => company({ seats }, "me", ["red", "yellow", "green"]);

test("a game is named after the other people in it", () => {
  assert.equal(against(ME, BEN, person("cat")), "With Ben, Green");
  assert.equal(against(ME, person("erased-1")), "With Deleted player");
  assert.equal(against(ME, { kind: "open" }), "With friends");
  assert.deepEqual(
    [against(ME, CPU), against(ME, ME), against(ME)],
    ["Against the CPU", "On this device", "Solo race"],
  );
  assert.equal(opponentName({ player: "cpu:easy" }), "CPU Easy");
});

test("a result is told from the player's own seat, if they have just one", () => {
  const told = (seats, places) => standing({ status: "ended", seats, places }, "me").text;
  assert.deepEqual(
    [
      [2, 1],
      [1, 2],
      [1, 1],
    ].map((places) => told([BEN, ME], places)),
    ["You won", "You lost", "Draw"],
  );
  assert.equal(told([ME, BEN, CPU], [2, 1, 3]), "2nd");
  assert.equal(told([ME, ME], [1, 2]), "Game over");
});

test("the time left is never overstated by an hour, nor less than none", () => {
  const left = (minutes) => timeLeft({ status: "playing", deadline: 1 + minutes * 60_000 }, 1);
  assert.deepEqual([4319, 1439, 119, 5, -1].map(left), [
    "2 days left",
    "23 h left",
    "1 h left",
    "5 min left",
    "0 min left",
  ]);
});
