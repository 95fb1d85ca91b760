import { loadBundle, t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../dom.js";
import { busyWith } from "../refusals.js";

const FACES = { good: "😀", okay: "😐", bad: "🙁" };
const ASK_MS = 5000;

/**
 * Ask how it was, if the server says that it is time. Call it as a game's result is shown, so
 * that no button moves later under a finger.
 * @param {HTMLElement} container
 */
export async function offerFeedback(container) {
  if (!(await isDue())) return;
  const answers = Object.entries(FACES).map(([rating, face]) => {
    const answer = async () => {
      await connection.request("feedback", { rating, language: document.documentElement.lang });
      fill(question, h("p", { role: "status" }, t("safety.feedback.thanks")));
    };
    return h(
      "button",
      { class: "choice", onclick: busyWith(answer) },
      h("span", { "aria-hidden": "true" }, face),
      t(`safety.feedback.${rating}`),
    );
  });
  const question = h(
    "div",
    { class: "safety-feedback", role: "group", "aria-label": t("safety.feedback") },
    h("p", {}, t("safety.feedback")),
    h("div", { class: "choices" }, ...answers),
  );
  container.append(question);
}

async function isDue() {
  try {
    await loadBundle("ui/safety");
    return (await connection.request("feedback_due", {}, AbortSignal.timeout(ASK_MS))).due;
  } catch {
    // The question can wait for another game.
    return false;
  }
}
