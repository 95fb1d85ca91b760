/** @import { Desk } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { list, note, row, section, when } from "./parts.js";

const RATINGS = ["good", "okay", "bad"];

/** @param {Desk} desk */
export async function feedback(desk) {
  /**
   * @type {{asked: number, ratings: Record<string, number>,
   *   latest: {rating: string, language: string, version: string, given_at: number}[]}}
   */
  const { asked, ratings, latest } = await desk.ask("feedback");
  const answered = Object.values(ratings).reduce((sum, count) => sum + count, 0);
  const bars = RATINGS.map((rating) =>
    h(
      "label",
      { class: "operator-bar" },
      t(`safety.feedback.${rating}`),
      h("meter", { value: ratings[rating] ?? 0, max: answered || 1 }),
      h("b", {}, String(ratings[rating] ?? 0)),
    ),
  );
  const rows = latest.map(({ rating, language, version, given_at }) =>
    row([t(`safety.feedback.${rating}`), note(when(given_at), language, `Hopstar ${version}`)]),
  );
  return [
    section(t("safety.feedback"), ...bars, note(t("operator.feedback.count", { asked, answered }))),
    section(t("operator.feedback.latest"), list(rows, t("operator.feedback.none"))),
  ];
}
