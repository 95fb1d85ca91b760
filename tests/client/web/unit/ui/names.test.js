import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { loadBundle } from "#web/base/i18n.js";
import { levelName, seatName } from "#web/ui/names.js";

await loadBundle("base");

const called = (...names) => names.map((_, seat) => seatName(names, ["red", "yellow"], seat));

test("the colour stands in for a name that looks blank", () => {
  for (const blank of [undefined, "\u3164", "\u200b", "\u2800", "\uffa0 \ufe0f", "\u200f"]) {
    assert.deepEqual(called(blank, "🙂"), ["Red", "🙂"]);
  }
});

test("the colour is added to names that look the same", () => {
  assert.deepEqual(called("Ann", "Ann"), ["Ann (Red)", "Ann (Yellow)"]);
  assert.deepEqual(called("Ann", "ａnn\u200b"), ["Ann (Red)", "ａnn\u200b (Yellow)"]);
  assert.deepEqual(called("", "Red"), ["Red", "Red (Yellow)"]);
  assert.deepEqual(called("はな", "ばな"), ["はな", "ばな"]);
});

test("a rank is named in kyu or dan, and an unknown level stays as it is", () => {
  const names = ["10kyu", "1dan", "easy", "10dan"].map(levelName);
  assert.deepEqual(names, ["10 kyu", "1 dan", "Easy", "10dan"]);
});

test("only a right-to-left name is isolated", () => {
  assert.deepEqual(called("שרה!", "Ben"), ["\u2068שרה!\u2069", "Ben"]);
});
