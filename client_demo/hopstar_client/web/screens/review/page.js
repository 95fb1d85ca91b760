/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { ReviewOk } from "../../net/protocol.js" */
/** @import { Timeline } from "../../replay/timeline.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { isLocal } from "../../net/room.js";
import { connection } from "../../net/session.js";
import { caption } from "../../replay/caption.js";
import { playbackControls } from "../../replay/controls.js";
import { boardLayout, keepAddress, tool } from "../../replay/layout.js";
import { Replay } from "../../replay/replay.js";
import { fill, h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { announce } from "../../ui/notices.js";
import { attempt, explain } from "../../ui/refusals.js";
import { corners } from "./corners.js";
import { leadGraph } from "./graph.js";
import { highlights } from "./highlights.js";
import { leads } from "./lead.js";
import { Retry } from "./retry.js";
import { Study } from "./study.js";
import { waitingCard } from "./waiting.js";

/**
 * @typedef {object} Source A room or a record.
 * @property {Timeline} timeline
 * @property {string} room As `reviewing` names it.
 * @property {string} address
 * @property {string} replayAddress
 * @property {HTMLElement} exit
 * @property {() => Promise<ReviewOk>} ask
 */

/**
 * The coach's review of a game. The board works while it loads.
 * @param {ScreenContext} context Its `params` are the seat and the ply to open at, if any.
 * @param {Source} source
 */
export async function showReview({ root, params: [seat, ply], signal }, source) {
  const { timeline, address, replayAddress } = source;
  const obstacle =
    (!timeline.game.reviewable && t("refusal.no_review")) ||
    (timeline.isLive && t("review.not_ended")) ||
    (!timeline.length && t("review.no_moves"));
  if (obstacle) {
    const link = h("a", { class: "button primary", href: replayAddress }, t("replay.title"));
    root.replaceChildren(errorPage(obstacle, link));
    return;
  }
  const kindOfPiece = await timeline.game.loadPieceKinds?.();
  signal.throwIfAborted();

  const replay = new Replay(timeline, Number(ply ?? timeline.length), signal);
  const study = new Study(replay, Number(seat), kindOfPiece);
  const retry = new Retry(study);
  keepAddress(replay, () => `${address}/${study.seat}/${replay.ply}`);
  replay.element.append(corners(study, retry));
  const words = caption(replay, () => study.words);
  replay.render(() => {
    words.hidden = retry.isOpen;
  });

  const findings = h("div", { class: "findings" });
  const graph = h("div", {});
  const waiting = waitingCard(timeline.colors);
  // The server reviews a local game as a record.
  const reviewed = isLocal(source.room) ? "" : source.room;
  connection.messages.on((notice) => {
    if (notice.type === "reviewing" && notice.room === reviewed) waiting.show(notice);
  }, signal);
  const ask = async () => {
    fill(findings, waiting.element);
    try {
      const { to_go, seats } = await source.ask();
      study.begin(seats);
      fill(findings, ...highlights(study));
      fill(graph, leadGraph(replay, leads(timeline.frames, to_go)));
      if (!study.words) announce(t("review.ready"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const onclick = () => attempt(ask());
      const again = h("button", { class: "button", onclick }, t("review.retry"));
      const isLasting = error.failure.reason === "too_long_to_review";
      const why = h("p", { role: "alert" }, explain(error.failure));
      fill(findings, h("div", { class: "pending card" }, why, !isLasting && again));
    }
  };
  const content = [words, retry.element, findings, playbackControls(replay), graph];
  const tools = [tool("eye", t("replay.title"), replayAddress), source.exit];
  root.replaceChildren(boardLayout(replay, t("replay.review"), content, tools));
  attempt(ask());
}
