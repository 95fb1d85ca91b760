/**
 * How this tab has dealt with its latest calls to a table. They are kept in its history entry, so
 * that neither Back nor a reload calls the person again.
 *
 * @typedef {"heard" | "finished"} Answer A call that was heard still has its bar.
 */
import { navigated } from "../../base/navigation.js";

const KEPT = 4;

/** @type {Map<string, Answer>} */
const answers = new Map(history.state?.calls);

const keep = () => history.replaceState({ ...history.state, calls: [...answers].slice(-KEPT) }, "");
navigated.on(keep);

/** @param {string} room */
export const answerTo = (room) => answers.get(room);

/** @param {string} room @param {Answer} how */
export function answer(room, how) {
  if (answers.get(room) === how) return;
  answers.set(room, how);
  keep();
}
