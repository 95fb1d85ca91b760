/** @import { ScreenContext } from "../../base/navigation.js" */

import { t } from "../../base/i18n.js";
import { offerRecord } from "../../replay/exporting.js";
import { keepAddress, replayLayout, tool } from "../../replay/layout.js";
import { openRecord } from "../../replay/record-timeline.js";
import { Replay } from "../../replay/replay.js";

/** The replay of an opened record. @param {ScreenContext} context */
export async function mount({ root, params: [ply], signal }) {
  const opened = await openRecord(root, signal);
  if (!opened) return;
  const { timeline, text } = opened;
  const { id, reviewable } = timeline.game;
  const replay = new Replay(timeline, Number(ply), signal);
  keepAddress(replay, () => `/#/record/${replay.ply}`);
  root.append(
    replayLayout(replay, [
      tool("download", t("export.action"), () => offerRecord(text, `hopstar-${id}`)),
      reviewable && tool("chart", t("replay.review"), "/#/record/review"),
      tool("file", t("replay.another"), "/#/record"),
    ]),
  );
}
