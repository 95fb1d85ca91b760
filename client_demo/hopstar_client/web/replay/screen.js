/** @import { Visit } from "../app/routes.js" */
import { t } from "../app/areas.js";
import { busyWith } from "../app/refusals.js";
import { connection } from "../app/session.js";
import { shareable } from "../table/invitation.js";
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { offerRecord } from "./exporting.js";
import { Reel } from "./reel.js";
import { openRoom } from "./room-story.js";
import { keepAddress, replayTheatre, tool } from "./theatre.js";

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
