/** @import { ScreenContext } from "../../base/navigation.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { tool } from "../../replay/layout.js";
import { openRecord } from "../../replay/record-timeline.js";
import { showReview } from "./page.js";

/** The review of an opened record. @param {ScreenContext} context */
export async function mount(context) {
  const { root, signal } = context;
  await loadBundle("replay");
  signal.throwIfAborted();
  const opened = await openRecord(root, signal);
  if (!opened) return;
  const { timeline, data } = opened;
  await showReview(context, {
    timeline,
    room: "",
    address: "/#/record/review",
    replayAddress: "/#/record/0",
    exit: tool("file", t("replay.another"), "/#/record"),
    ask: () => connection.request("review_record", { data, progress: true }, signal),
  });
}
