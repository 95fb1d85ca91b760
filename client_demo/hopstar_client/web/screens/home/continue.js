/** @import { Bookmark } from "../../base/bookmarks.js" */

import { forgetGame, unfinished } from "../../base/bookmarks.js";
import { hasString, loadBundle, t } from "../../base/i18n.js";
import { GAME_IDS } from "../../games/registry.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** This browser's unfinished games. @param {AbortSignal} signal */
export function continueList(signal) {
  const list = h("ul");
  const section = h("section", { class: "continue" }, h("h2", {}, t("home.continue")), list);
  const draw = () => {
    section.hidden = unfinished.get().length === 0;
    fill(list, ...unfinished.get().map(row));
  };
  const drawWithNames = async () => {
    draw();
    const ids = GAME_IDS.filter((id) => unfinished.get().some(({ game }) => game === id));
    const unnamed = ids.filter((id) => !hasString(`${id}.name`));
    if (!unnamed.length) return;
    await Promise.allSettled(unnamed.map((id) => loadBundle(`games/${id}`)));
    draw();
  };
  drawWithNames();
  unfinished.changed.on(drawWithNames, signal);
  dropEnded(signal);
  return section;
}

/** @param {Bookmark} bookmark */
function row({ room, game, mode, ply, colors, at }) {
  const when = new Date(at).toLocaleString(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const title = hasString(`home.game.${mode}`) ? t(`home.game.${mode}`) : room;
  const name = hasString(`${game}.name`) ? t(`${game}.name`) : "…";
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/r/${room}` },
      h(
        "span",
        { class: "marks" },
        ...colors.filter((color) => hasString(`color.${color}`)).map(seatMark),
      ),
      h(
        "span",
        {},
        h("strong", {}, name),
        h("small", {}, `${title} · ${t("home.move", { count: ply + 1 })}`),
        h("small", {}, when),
      ),
      icon("next"),
    ),
  );
}

/**
 * Games end and expire while nobody here is looking. Watching would tell the others that this
 * player is back, so the test is whether there is a move to make.
 * @param {AbortSignal} signal
 */
async function dropEnded(signal) {
  for (const { room } of unfinished.get()) {
    try {
      const { ply, moves } = await connection.request("legal", { room }, signal);
      if (ply > 0 && moves.length === 0) forgetGame(room);
    } catch (error) {
      if (!(error instanceof Refusal)) return;
      if (error.failure.code === "unknown_room") forgetGame(room);
    }
  }
}
