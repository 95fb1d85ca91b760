import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { loadBundle, loadLanguage } from "#web/base/i18n.js";
import { cause, verdict, winners } from "#web/games/outcome.js";

await Promise.all(["base", "table", "replay", "games/chess"].map(loadBundle));
await loadLanguage();

const outcome = (fields) => ({
  game: "diamond",
  reason: "finished",
  ply: 73,
  resigned: [],
  nameOf: (seat) => ["Ann", "Ben", "Cho", "Dai"][seat],
  ...fields,
});

for (const [places, you, atTheTable, inTheReplay] of [
  [[1, 2], 0, "You win!", "You won"],
  [[1, 2], 1, "Ann wins!", "Ann won"],
  [[1, 1], 1, "It's a draw", "A draw"],
  [[1, 1, 1], 0, "It's a draw", "A draw"],
  [[3, 1, 1], 0, "You came 3rd", "You came 3rd"],
  [[3, 1, 1], 1, "You share 1st place", "You shared 1st place"],
  [[3, 1, 1], undefined, "Ben and Cho share 1st place", "Ben and Cho shared 1st place"],
  [[2, 1, 2, 4], 0, "You share 2nd place", "You shared 2nd place"],
  [[2, 1, 2, 4], 1, "You win!", "You won"],
  [[2, 1, 2, 4], undefined, "Ben wins!", "Ben won"],
  [[1], 0, "Solved in 73 moves!", "Solved"],
]) {
  test(`the places ${places} are "${atTheTable}" to seat ${you}`, () => {
    assert.equal(verdict(outcome({ places, you }), "result"), atTheTable);
    assert.equal(verdict(outcome({ places, you }), "replay"), inTheReplay);
  });
}

test("nobody wins a draw, or a puzzle that was given up", () => {
  const givenUp = outcome({ places: [1], you: 0, reason: "resigned" });
  assert.deepEqual([winners(outcome({ places: [1, 1] })), winners(givenUp)], [[], []]);
  assert.equal(verdict(givenUp, "result"), "Game over");
});

test("the cause names the last to resign", () => {
  const ended = { places: [3, 2, 1], reason: "resigned", resigned: [0, 1] };
  assert.equal(cause(outcome({ ...ended, you: 0 })), "Ben resigned.");
  assert.equal(cause(outcome({ ...ended, you: 1 })), "You resigned.");
});

test("every way to end has words, even when nobody can be named", () => {
  for (const reason of "resigned timeout agreed settled stalled finished stalemate forfeit adjudicated closed".split(
    " ",
  )) {
    assert.match(cause(outcome({ places: [1, 2, 3], reason })), /\.$/, reason);
  }
  assert.equal(cause(outcome({ places: [1, 2], reason: "newer" })), "");
});

test("a draw on time says why it is no loss", () => {
  const ended = outcome({ places: [1, 1], reason: "timeout", resigned: [1], you: 0 });
  assert.equal(cause(ended), "Ben ran out of time. A king alone cannot win, so it is a draw.");
});
