import assert from "node:assert/strict";
import { test } from "node:test";
import { stored } from "../browser.js";
import "../offline.js";

const { planTable, saveChoices, savedChoices, settingsOf } = await import("#web/games/choices.js");

const RACE = { id: "race", sizes: [2, 3, 4, 1], optionsFor: () => ({}) };
const DUEL = { id: "duel", sizes: [2], sides: ["white", "black"], optionsFor: () => ({}) };
const plan = (game, changes) => planTable(game, { ...savedChoices(game), ...changes });

test("a saved choice that does not fit gives way to the default, and the others stay", (t) => {
  t.after(() => stored.delete("hopstar.v1.setups"));
  const duel = { mode: "puzzle", players: 6, level: "master", rules: [] };
  stored.set("hopstar.v1.setups", JSON.stringify({ duel }));
  const { mode, players, level, rules } = savedChoices(DUEL);
  assert.deepEqual([mode, players, level, rules], ["cpu", 2, "master", {}]);
});

test("the mode decides who takes the other seats", () => {
  const seats = (mode) => plan(RACE, { mode, players: 3, cpus: 1 }).seats.join(" ");
  assert.equal(seats("cpu"), "me cpu:normal cpu:normal");
  assert.equal(seats("friends"), "me open cpu:normal");
  assert.equal(seats("device"), "me me cpu:normal");
  assert.equal(seats("puzzle"), "me");
});

test("a small table keeps to three colours, unless the person chose another", () => {
  assert.deepEqual(plan(RACE, { color: "green" }).colors, ["green", "red"]);
  assert.deepEqual(plan(RACE, { color: "blue" }).colors, ["blue", "purple"]);
});

test("where the sides are fixed, choosing the second moves the person's seat", () => {
  assert.deepEqual(plan(DUEL, { side: 1 }).seats, ["cpu:normal", "me"]);
  assert.equal(plan(DUEL, { side: "random" }).random_first, true);
});

test("settings meant for friends are sent only for friends", () => {
  const choices = { ...savedChoices(RACE), clock: "move", public: true, cover: 0 };
  const clock = { per_move_ms: 30_000 };
  assert.deepEqual(settingsOf(choices), { clock });
  assert.deepEqual(settingsOf({ ...choices, mode: "friends" }), {
    clock,
    hints: false,
    chat: "text",
    public: true,
    cover_after_ms: null,
  });
});

test("each kind of opponents has its own clock, also in what the first release saved", (t) => {
  t.after(() => stored.delete("hopstar.v1.setups"));
  const race = { mode: "friends", clock: "total", total: 300, public: true };
  stored.set("hopstar.v1.setups", JSON.stringify({ race }));
  const clocks = () => ["cpu", "friends", "device"].map((mode) => savedChoices(RACE, mode).clock);
  assert.deepEqual(clocks(), ["off", "total", "off"]);
  assert.equal(savedChoices(RACE).public, false);
  saveChoices(RACE, { ...savedChoices(RACE, "cpu"), clock: "move" });
  saveChoices(RACE, savedChoices(RACE, "device"));
  assert.deepEqual(clocks(), ["move", "total", "off"]);
  assert.equal(savedChoices(RACE, "friends").total, 300);
});

test("a slow game has days and no cover, and a live one of two people covers three turns", () => {
  const friends = (changes) => plan(RACE, { mode: "friends", clock: "total", ...changes });
  const { pace, clock, cover_after_ms } = friends({ pace: "slow", days: 7 });
  assert.deepEqual([pace, clock, cover_after_ms], ["slow", { per_move_ms: 604_800_000 }, null]);
  assert.equal(friends({ pace: "slow", days: 0 }).clock, null);
  const tables = [{}, { players: 3, cpus: 1 }, { players: 3 }, { pace: "slow" }];
  assert.deepEqual(
    tables.map((table) => friends(table).cover_turns),
    [3, 3, undefined, undefined],
  );
  assert.equal(plan(RACE, { mode: "cpu", pace: "slow" }).pace, undefined);
});
