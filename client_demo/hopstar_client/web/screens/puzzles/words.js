/** A puzzle's task and state, in words. */

/** @import { Task } from "../../net/protocol.js" */
/** @import { Sitting } from "./choosing.js" */
/** @import { Attempt } from "./progress.js" */
import { t } from "../../base/i18n.js";
import { dateText } from "./calendar.js";
import { today } from "./progress.js";

const GRADES = ["first", "first", "easy", "medium", "hard"];
const GRADE_WIDTH = 400;

/** @param {Task} task */
export const kindOf = ({ kind, room }) => (room ? "mistake" : kind);

/** @param {Task} task */
export const goalOf = (task) => t(`puzzles.${kindOf(task)}.goal`, { count: task.par });

/** @param {Task} task */
export function gradeOf({ rating }) {
  if (!rating) return t("puzzles.mistake");
  return t(`puzzles.grade.${GRADES[Math.floor(rating / GRADE_WIDTH)] ?? "expert"}`);
}

/** @param {Task} task */
export function adviceOf(task) {
  return t(task.lesson ? `puzzles.lesson.${task.lesson}` : `puzzles.${kindOf(task)}.how`);
}

/** @param {Sitting} sitting */
export function titleOf({ date, attempt }) {
  if (!date) return t(attempt.mode === "one" ? "puzzles.title" : "puzzles.practice");
  return date === today() ? t("puzzles.daily") : t("puzzles.daily.of", { date: dateText(date) });
}

/** The line under "Solved!". @param {Sitting} sitting @param {Attempt} attempt */
export function epilogue({ date, counts, task }, { misses, hints }) {
  if (counts) return t("puzzles.solved.daily");
  if (date) return t("puzzles.solved.other_day");
  if (task.room) return t(misses || hints ? "puzzles.solved.comes_back" : "puzzles.solved.learnt");
  return t(misses || hints ? "puzzles.solved.in_the_end" : "puzzles.solved.at_once");
}
