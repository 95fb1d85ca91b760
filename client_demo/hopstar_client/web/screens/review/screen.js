/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Words } from "../../replay/caption.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { caption } from "../../replay/caption.js";
import { playbackControls } from "../../replay/controls.js";
import { boardLayout, tool } from "../../replay/layout.js";
import { Replay } from "../../replay/replay.js";
import { openRoom } from "../../replay/room-timeline.js";
import { fill, h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { announce } from "../../ui/notices.js";
import { attempt, explain } from "../../ui/refusals.js";
import { leadGraph } from "./graph.js";
import { highlights } from "./highlights.js";
import { leads } from "./lead.js";
import { waitingCard } from "./waiting.js";

/** The coach's review of a game. The board works while it loads. @param {ScreenContext} context */
export async function mount({ root, params: [typed = ""], signal: leaving }) {
  await loadBundle("replay");
  leaving.throwIfAborted();
  const { room, timeline, signal } = await openRoom(typed, root, leaving);
  if (signal.aborted) return;
  const replayUrl = `/#/replay/${room}`;
  const obstacle =
    (!timeline.game.reviewable && t("refusal.no_review")) ||
    (timeline.isLive && t("review.not_ended")) ||
    (!timeline.length && t("review.no_moves"));
  if (obstacle) {
    const link = h("a", { class: "button primary", href: replayUrl }, t("replay.title"));
    root.replaceChildren(errorPage(obstacle, link));
    return;
  }

  const replay = new Replay(timeline, timeline.length, signal);
  /** @type {Words | null} */
  let remark = null;
  /** @param {Words | null} words */
  const setRemark = (words) => {
    remark = words;
    replay.changed.emit();
  };
  replay.seeked.on(() => {
    remark = null;
  }, signal);

  const findings = h("div", { class: "findings" });
  const waiting = waitingCard(timeline.colors);
  connection.messages.on((notice) => {
    if (notice.type === "reviewing" && notice.room === room) waiting.show(notice);
  }, signal);
  const ask = async () => {
    fill(findings, waiting.element);
    try {
      const { to_go, seats } = await connection.request("review", { room, progress: true }, signal);
      fill(
        findings,
        highlights(replay, seats, setRemark),
        leadGraph(replay, leads(timeline.frames, to_go)),
      );
      if (replay.isAtEnd) setRemark({ title: timeline.verdict, text: t("review.ready") });
      else announce(t("review.ready"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const retry = h(
        "button",
        { class: "button", onclick: () => attempt(ask()) },
        t("review.retry"),
      );
      const why = h("p", { role: "alert" }, explain(error.failure));
      fill(findings, h("div", { class: "pending card" }, why, retry));
    }
  };
  const content = [caption(replay, () => remark), findings, playbackControls(replay)];
  const tools = [
    tool("eye", t("replay.title"), replayUrl),
    tool("exit", t("replay.table"), `/r/${room}`),
  ];
  root.replaceChildren(boardLayout(replay, t("replay.review"), content, tools));
  attempt(ask());
}
