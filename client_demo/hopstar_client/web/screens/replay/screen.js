/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { isLocal } from "../../net/room.js";
import { connection, shareable } from "../../net/session.js";
import { offerRecord } from "../../replay/exporting.js";
import { keepAddress, replayLayout, tool } from "../../replay/layout.js";
import { Replay } from "../../replay/replay.js";
import { openRoom } from "../../replay/room-timeline.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { busyWith } from "../../ui/refusals.js";

/**
 * A room's game, from the start if it has ended and otherwise at its last move.
 * @param {ScreenContext} context
 */
export async function mount({ root, params: [typed = "", ply], signal: leaving }) {
  const { room, timeline, signal } = await openRoom(typed, root, leaving);
  if (signal.aborted) return;
  const replay = new Replay(
    timeline,
    Number(ply ?? (timeline.isLive ? timeline.length : 0)),
    signal,
  );
  const address = () => `/#/replay/${room}/${replay.ply}`;
  keepAddress(replay, () => (timeline.isLive && replay.isAtEnd ? `/#/replay/${room}` : address()));

  const save = busyWith(async () => {
    const utc_offset_minutes = -new Date().getTimezoneOffset();
    const { record } = await connection.request("export", { room, utc_offset_minutes }, signal);
    offerRecord(record, `hopstar-${timeline.game.id}-${room}`);
  });
  const review = tool("chart", t("replay.review"), `/#/review/${room}`);
  replay.render(() => {
    review.hidden = timeline.isLive || !timeline.game.reviewable;
  });
  root.replaceChildren(
    replayLayout(replay, [
      !isLocal(room) && tool("link", t("replay.link"), () => copyLink(shareable(address()).url)),
      tool("download", t("export.action"), save),
      review,
      tool("exit", t("replay.table"), `/r/${room}`),
    ]),
  );
}

/** @param {string} link */
async function copyLink(link) {
  if (await copyText(link)) return toast(t("replay.link_copied"));
  const field = h("input", { type: "text", readonly: true, value: link, "aria-label": link });
  openDialog(t("replay.link"), h("p", {}, t("app.copy_failed")), field);
}
