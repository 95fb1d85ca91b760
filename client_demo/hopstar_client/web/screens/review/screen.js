/** @import { ScreenContext } from "../../base/navigation.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { tool } from "../../replay/layout.js";
import { openRoom } from "../../replay/room-timeline.js";
import { showReview } from "./page.js";

/** The review of a room's game. @param {ScreenContext} context */
export async function mount({ root, params: [typed = "", ...place], signal: leaving }) {
  await loadBundle("replay");
  leaving.throwIfAborted();
  const { room, timeline, signal } = await openRoom(typed, root, leaving);
  if (signal.aborted) return;
  await showReview(
    { root, params: place, signal },
    {
      timeline,
      room,
      address: `/#/review/${room}`,
      replayAddress: `/#/replay/${room}`,
      exit: tool("exit", t("replay.table"), `/r/${room}`),
      ask: () => connection.request("review", { room, progress: true }, signal),
    },
  );
}
