/** @import { Visit } from "../../base/navigation.js" */
import { t } from "../../base/areas.js";
import { connection, shareable } from "../../net/session.js";
import { offerRecord } from "../../replay/exporting.js";
import { Reel } from "../../replay/reel.js";
import { openRoom } from "../../replay/room-story.js";
import { keepAddress, replayTheatre, tool } from "../../replay/theatre.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { busyWith } from "../../ui/refusals.js";

/** A room's game, from the start if it has ended and otherwise at its last move. @param {Visit} visit */
export async function mount({ root, params: [typed = "", ply], signal: leaving }) {
  const { room, story, signal } = await openRoom(typed, root, leaving);
  if (signal.aborted) return;
  const reel = new Reel(story, Number(ply ?? (story.isLive ? story.length : 0)), signal);
  const address = () => `/#/replay/${room}/${reel.ply}`;
  keepAddress(reel, () => (story.isLive && reel.isAtEnd ? `/#/replay/${room}` : address()));

  const save = busyWith(async () => {
    const { record } = await connection.request("export", { room }, signal);
    offerRecord(record, `hopstar-${story.game.id}-${room}`);
  });
  const review = tool("chart", t("replay.review"), `/#/review/${room}`);
  reel.render(() => {
    review.hidden = story.isLive || !story.game.reviewable;
  });
  root.replaceChildren(
    replayTheatre(reel, [
      tool("link", t("replay.link"), () => copyLink(shareable(address()).url)),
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
