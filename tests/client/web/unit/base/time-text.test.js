import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { loadBundle, loadLanguage } from "#web/base/i18n.js";
import { language } from "#web/base/preferences.js";
import { nameClock, nameDuration, readClock } from "#web/base/time-text.js";

await loadBundle("base");

test("a clock reads zero only once the time is up", () => {
  assert.deepEqual([0, 1, 59_001, 3_661_000].map(readClock), ["0:00", "0:01", "1:00", "1:01:01"]);
});

test("a long time is read in hours, and then in days", () => {
  assert.deepEqual(
    [10, 47, 48].map((hours) => readClock(hours * 3_600_000)),
    ["10 h", "47 h", "2 days"],
  );
});

test("a duration takes the largest unit that gives it exactly", () => {
  assert.deepEqual([90_000, 120_000, 86_400_000].map(nameDuration), ["90 s", "2 min", "1 day"]);
});

test("a time control is named in the language in use", async () => {
  const controls = [{ per_move_ms: 30_000 }, { total_ms: 600_000, increment_ms: 5000 }];
  assert.deepEqual(controls.map(nameClock), ["30 s a move", "10 min + 5 s"]);
  language.set("ja");
  await loadLanguage();
  assert.deepEqual(controls.map(nameClock), ["1手30秒", "10分＋5秒"]);
});
