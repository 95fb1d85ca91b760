import assert from "node:assert/strict";
import { test } from "node:test";
import { gradeOf, verdictOf } from "#web/screens/review/grades.js";

test("a grade goes by the figure that is shown", () => {
  const grades = [0.25, 0.74, 0.76, 1.44, 1.46, 9].map(gradeOf);
  assert.deepEqual(grades, ["slip", "slip", "mistake", "mistake", "blunder", "blunder"]);
});

test("a try is better or worse only by more than the coach's noise", () => {
  const verdicts = [0.2, 0.7, 0.9, 1.2, 1.3].map((cost) => verdictOf(cost, 1));
  assert.deepEqual(verdicts, ["good", "better", "level", "level", "worse"]);
});
