/** @import { Bookmark } from "../app/unfinished.js" */
import { hasString, t } from "../app/areas.js";
import { connection } from "../app/session.js";
import { forgetGame, unfinished } from "../app/unfinished.js";
import { Refusal } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { COLORS, seatMark } from "../ui/token.js";

/** This browser's unfinished games. @param {AbortSignal} signal */
export function continueList(signal) {
  const list = h("ul");
  const section = h("section", { class: "continue" }, h("h2", {}, t("home.continue")), list);
  const draw = () => {
    section.hidden = unfinished.get().length === 0;
    fill(list, ...unfinished.get().map(row));
  };
  draw();
  unfinished.changed.on(draw, signal);
  dropEnded(signal);
  return section;
}

/** @param {Bookmark} bookmark */
function row({ room, mode, ply, colors, at }) {
  const when = new Date(at).toLocaleString(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const title = hasString(`home.game.${mode}`) ? t(`home.game.${mode}`) : room;
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/r/${room}` },
      h(
        "span",
        { class: "marks" },
        ...colors.filter((color) => COLORS.includes(color)).map(seatMark),
      ),
      h(
        "span",
        {},
        h("strong", {}, title),
        h("small", {}, `${t("home.move", { count: ply + 1 })} · ${when}`),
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
