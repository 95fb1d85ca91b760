import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { loadBundle, t } from "#web/base/i18n.js";
import { Timeline } from "#web/replay/timeline.js";

await Promise.all(["base", "replay"].map(loadBundle));

const timeline = (fields) =>
  Object.assign(new Timeline({}, {}, {}, ["red", "yellow", "green"]), fields);

test("seats that share a name are called by their colours", () => {
  const game = timeline({ players: ["Ann", "CPU", "CPU"] });
  assert.deepEqual(
    [0, 1, 2].map((seat) => game.nameOf(seat)),
    ["Ann", "Yellow", "Green"],
  );
});

test("the verdict names the winner, unless it is a draw or the game goes on", () => {
  const verdict = (places) => timeline({ players: ["Ann", "Ben"], places }).verdict;
  assert.equal(verdict([2, 1, 3]), t("replay.wins", { name: "Ben" }));
  assert.equal(verdict([1, 1, 1]), t("replay.draw"));
  assert.equal(verdict(null), "");
});

test("a record with a reason and no places has ended, and says why", () => {
  const { verdict, cause } = timeline({ reason: "agreed" });
  assert.deepEqual([verdict, cause], ["The end", "The players agreed to a draw."]);
});
