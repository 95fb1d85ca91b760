import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, isDate, streakOn, withDay } from "#web/screens/puzzles/calendar.js";

const day = (date) => ({ date, misses: 0, hints: 0 });
const KNOWN = { streak: 3, longest_streak: 3, days: [day("2028-02-28")] };

test("days are added across months and years", () => {
  assert.equal(addDays("2028-02-28", 2), "2028-03-01");
  assert.equal(addDays("2027-01-01", -1), "2026-12-31");
});

test("only a day of the calendar is a date", () => {
  const texts = ["2028-02-29", "2027-02-29", "2027-13-01", "0000-01-01", "2027-1-1", "today"];
  assert.deepEqual(texts.filter(isDate), ["2028-02-29"]);
});

test("a streak lasts until a whole day is missed", () => {
  const dates = ["2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"];
  assert.deepEqual(
    dates.map((date) => streakOn(KNOWN, date)),
    [3, 3, 3, 0],
  );
});

test("a day that is not yet sent goes on with a streak, or begins one", () => {
  const after = (date) => withDay(KNOWN, day(date));
  assert.equal(after("2028-02-28"), KNOWN);
  assert.deepEqual([after("2028-02-29").streak, after("2028-02-29").longest_streak], [4, 4]);
  assert.deepEqual([after("2028-03-01").streak, after("2028-03-01").longest_streak], [1, 3]);
});
