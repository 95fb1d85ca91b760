import assert from "node:assert/strict";
import { test } from "node:test";
import { minutesForRound, requestFor, USUAL } from "#web/screens/tournaments/plan.js";

const DIAMOND = { id: "diamond", sizes: [2, 3], optionsFor: () => ({ board: "small" }) };
const CHESS = { id: "scorpion", sizes: [2], optionsFor: () => ({}) };
const minutes = (game, changes) => minutesForRound(requestFor(game, { ...USUAL, ...changes }));

test("the usual tournament leaves ten minutes of a lesson to spare", () => {
  assert.ok(USUAL.rounds * minutes(DIAMOND) <= 35);
});

test("a third player lengthens a round, and a short clock bounds it", () => {
  assert.ok(minutes(DIAMOND, { size: 3 }) > minutes(DIAMOND));
  assert.equal(minutes(CHESS, { clock: "total3" }), 10);
});

test("answers to questions that are no longer asked are not sent", () => {
  const asked = requestFor(CHESS, { ...USUAL, size: 3, system: "arena" });
  assert.deepEqual([asked.table_size, asked.rounds, asked.duration_ms], [2, undefined, 1_800_000]);
});
