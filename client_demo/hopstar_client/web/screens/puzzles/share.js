import { t } from "../../base/i18n.js";
import { LEAVE_LINE, shareable } from "../../net/session.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { dateText, streakOn } from "./calendar.js";
import { starsFor, week } from "./marks.js";
import { progress, today } from "./progress.js";

const MOST_MARKS = 5;

/**
 * A day's result, to send to somebody. It tells nothing of the puzzle, not even its kind.
 * @param {string} date @param {{misses: number, hints: number}} result
 */
export function offerToShare(date, result) {
  const [lit, count] = [starsFor(result), streakOn(progress(), today())];
  const tries = "🟨".repeat(Math.min(result.misses, MOST_MARKS));
  const hints = "💡".repeat(Math.min(result.hints, MOST_MARKS));
  const text = [
    t("puzzles.share.title", { date: dateText(date) }),
    `${"★".repeat(lit)}${"☆".repeat(3 - lit)} ${tries}${hints}🟩`,
    ...(count > 1 ? [`🔥 ${t("puzzles.streak", { count })}`] : []),
    shareable(`/${LEAVE_LINE}#/puzzles/daily/${date}`).url,
  ].join("\n");
  const note = h("p", { class: "note", role: "status" }, t("puzzles.share.note"));
  const copy = async () =>
    setText(note, t((await copyText(text)) ? "puzzles.share.copied" : "app.copy_failed"));
  // Closing the share sheet rejects, and is no fault.
  const send = () => navigator.share({ text }).catch(() => {});
  const canSend = "share" in navigator;
  openDialog(
    t("puzzles.share"),
    week(progress(), today()),
    h("p", { class: "puzzle-shared" }, text),
    note,
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: canSend ? "button" : "button primary", onclick: copy },
        icon("copy"),
        t("app.copy"),
      ),
      canSend &&
        h(
          "button",
          { class: "button primary", onclick: send },
          icon("share"),
          t("puzzles.share.send"),
        ),
    ),
  );
}
