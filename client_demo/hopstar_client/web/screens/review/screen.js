/** @import { Visit } from "../../base/navigation.js" */
/** @import { Words } from "../../replay/caption.js" */
import { loadArea, t } from "../../base/areas.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { caption } from "../../replay/caption.js";
import { transport } from "../../replay/controls.js";
import { Reel } from "../../replay/reel.js";
import { openRoom } from "../../replay/room-story.js";
import { theatre, tool } from "../../replay/theatre.js";
import { deadEnd } from "../../ui/dead-end.js";
import { fill, h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { attempt, explain } from "../../ui/refusals.js";
import { seatMark } from "../../ui/token.js";
import { leadGraph } from "./graph.js";
import { leads } from "./lead.js";
import { moments } from "./moments.js";

/** The coach's look back at a game. The board can be stepped through meanwhile. @param {Visit} visit */
export async function mount({ root, params: [typed = ""], signal: leaving }) {
  await loadArea("replay");
  leaving.throwIfAborted();
  const { room, story, signal } = await openRoom(typed, root, leaving);
  if (signal.aborted) return;
  const replay = `/#/replay/${room}`;
  const obstacle =
    (!story.game.reviewable && t("refusal.no_review")) ||
    (story.isLive && t("review.not_ended")) ||
    (!story.length && t("review.no_moves"));
  if (obstacle) {
    const way = h("a", { class: "button primary", href: replay }, t("replay.title"));
    root.replaceChildren(deadEnd(obstacle, way));
    return;
  }

  const reel = new Reel(story, story.length, signal);
  /** @type {Words | null} */
  let remark = null;
  /** @param {Words | null} words */
  const say = (words) => {
    remark = words;
    reel.changed.emit();
  };
  reel.wound.on(() => {
    remark = null;
  }, signal);

  const findings = h("div", { class: "findings" });
  const ask = async () => {
    const marks = h("div", { class: "thinkers" }, ...story.colors.map(seatMark));
    fill(findings, h("div", { class: "pending card" }, marks, h("p", {}, t("review.thinking"))));
    try {
      const { to_go, seats } = await connection.request("review", { room }, signal);
      fill(findings, moments(reel, seats, say), leadGraph(reel, leads(story.frames, to_go)));
      if (reel.isAtEnd) say({ title: story.verdict, text: t("review.ready") });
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
  const parts = [caption(reel, () => remark), findings, transport(reel)];
  const tools = [
    tool("eye", t("replay.title"), replay),
    tool("exit", t("replay.table"), `/r/${room}`),
  ];
  root.replaceChildren(theatre(reel, t("replay.review"), parts, tools));
  attempt(ask());
}
