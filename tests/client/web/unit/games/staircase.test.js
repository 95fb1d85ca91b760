import assert from "node:assert/strict";
import { test } from "node:test";
import { ladder } from "#web/games/diamond/ladder.js";
import { after, beginAt, resultOf } from "#web/games/strength/staircase.js";

/** The rank after each of these wins and losses, each against the rank then suggested. */
function walk(results, standing = beginAt("18kyu")) {
  const ranks = [...results].map((letter) => {
    standing = after(standing, { level: standing.rank, sign: letter === "W" ? 1 : -1 }, ladder);
    return standing.rank;
  });
  return ranks.join(" ");
}

test("the steps are long at first, and shorten at each turn", () => {
  assert.equal(walk("WWLWLW"), "14kyu 10kyu 12kyu 11kyu 12kyu 11kyu");
});

test("a run lengthens them again, and the ladder has two ends", () => {
  const settled = { rank: "3dan", step: 1, run: -1 };
  assert.equal(walk("WWWWW", settled), "4dan 5dan 7dan 9dan 9dan");
  assert.equal(walk("LLLW"), "22kyu 25kyu 25kyu 23kyu");
});

test("a chosen opponent moves it only by a surprise, and never by more than eight ranks", () => {
  const rank = (level, sign) => after(beginAt("10kyu"), { level, sign }, ladder).rank;
  assert.deepEqual(
    [rank("master", -1), rank("25kyu", 1), rank("newer", 1)],
    Array(3).fill("10kyu"),
  );
  assert.deepEqual([rank("master", 1), rank("25kyu", -1)], ["2kyu", "18kyu"]);
});

test("a first game near the first guess is taken as it was played", () => {
  assert.equal(after(beginAt("13kyu"), { level: "12kyu", sign: -1 }, ladder).rank, "16kyu");
});

test("only a real, even game against CPUs of one strength counts", () => {
  const [ann, cpu] = [{ player: "ann" }, { level: "9kyu" }];
  const game = { seats: [cpu, ann], places: [2, 1], ply: 60, unrated: "casual" };
  const sign = (changes) => resultOf({ ...game, ...changes }, "ann")?.sign;
  assert.deepEqual([sign({}), sign({ places: [1, 2] })], [1, -1]);
  assert.equal(sign({ seats: [ann, cpu, cpu], places: [3, 1, 2] }), -1);
  for (const changes of [
    { seats: [ann, cpu, cpu], places: [2, 1, 3] },
    { seats: [ann, cpu, { level: "easy" }], places: [1, 2, 3] },
    { seats: [{ player: "ben", level: "normal" }, ann] },
    { seats: [ann, ann] },
    { seats: [cpu, cpu] },
    { seats: [ann], places: [1] },
    { places: null },
    { ply: 4 },
    { unrated: "handicap" },
    { unrated: "position" },
  ]) {
    assert.equal(sign(changes), undefined, JSON.stringify(changes));
  }
});
