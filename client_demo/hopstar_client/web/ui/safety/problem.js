import { t } from "../../base/i18n.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { busyWith } from "../refusals.js";
import { sendReport, wordsField } from "./sending.js";

/**
 * @param {string | undefined} inView The room's code.
 * @param {(text: string) => Promise<void>} fallBack For a report that the server cannot take.
 */
export function reportProblem(inView, fallBack) {
  // Somebody who has been put out of a room no longer sees it, but is still at its address.
  const room = inView ?? location.pathname.match(/^\/r\/(\w{1,64})/)?.[1];
  const { box, field } = wordsField(t("safety.problem"), 4);
  const send = async () => {
    const trouble = await sendReport({ topic: "problem", room, text: box.value });
    dialog.close();
    if (trouble) await fallBack(box.value);
    else toast(t("safety.problem.sent"));
  };
  const dialog = openDialog(
    t("report.title"),
    field,
    h("p", { class: "note" }, t("safety.problem.note")),
    h("button", { class: "button primary", onclick: busyWith(send) }, t("safety.send")),
  );
}
