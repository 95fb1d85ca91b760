/** @import { GameSummary } from "../../net/protocol.js" */
/** @import { Filters } from "./filters.js" */
import { t } from "../../base/i18n.js";
import { GameRow } from "../../games/summary/row.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt, busyWith, explain } from "../../ui/refusals.js";

/** The games that pass the filters, newest first, a page more at each tap. @param {Filters} filters @param {AbortSignal} signal */
export function pagedGames(filters, signal) {
  const list = h("ul", { class: "summaries" });
  const note = h("p", { class: "history-note", role: "status" });
  /** @type {string | null} */
  let before = null;
  /** @type {Set<string>} */
  const shown = new Set();

  const load = async () => {
    try {
      const { games, next } = await connection.request("games", { ...filters, before }, signal);
      for (const game of games) {
        if (!shown.has(game.room)) list.append(item(game, signal));
        shown.add(game.room);
      }
      before = next;
      const empty = Object.values(filters).some(Boolean) ? "history.no_match" : "history.empty";
      setText(note, shown.size || next ? "" : t(empty));
      setText(more, t("history.more"));
      more.hidden = !next;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(note, explain(error.failure));
      setText(more, t("app.retry"));
      more.hidden = false;
    }
  };
  const more = h("button", { class: "button", hidden: true, onclick: busyWith(load) });
  attempt(load());
  return h("div", { class: "stack" }, list, note, more);
}

/** @param {GameSummary} summary @param {AbortSignal} signal */
function item(summary, signal) {
  const { room, game, status, ply } = summary;
  const row = new GameRow(room, game, signal);
  row.link.id = `game-${room}`;
  row.show(summary);
  /** @param {"replay" | "review"} screen @param {"play" | "chart"} picture */
  const link = (screen, picture) =>
    h(
      "a",
      { href: `/#/${screen}/${room}`, "aria-describedby": row.link.id },
      icon(picture),
      t(`history.${screen}`),
    );
  const links = h("div", { class: "history-links" }, ply > 0 && link("replay", "play"));
  row.loaded.then((known) => {
    if (known?.reviewable && status === "ended" && ply > 0) links.append(link("review", "chart"));
  });
  return h("li", { "data-room": room }, row.link, links);
}
