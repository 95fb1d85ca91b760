/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { GameSummary } from "../../net/protocol.js" */
/** @import { Shown } from "../../local/shelf.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { GameRow } from "../../games/summary/row.js";
import { shelf } from "../../local/logs.js";
import { dismiss } from "../../net/my-games.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** The games that this device keeps, the latest first. @param {ScreenContext} context */
export async function mount({ root, signal }) {
  const [rooms] = await Promise.all([shelf.rooms(), ...["local", "games/summary"].map(loadBundle)]);
  if (signal.aborted) return;
  const rows = rooms
    .map(summarise)
    .sort((a, b) => b.updated_at - a.updated_at)
    .map((summary) => item(summary, signal));
  setTitle(t("local.games"));
  root.append(
    h(
      "div",
      { class: "local-games stack" },
      h("h1", {}, t("local.games")),
      h("p", { class: "note" }, t("shelf.about")),
      h("ul", { class: "summaries" }, ...rows),
      h("p", { class: "local-none" }, t("shelf.none")),
      h("a", { class: "button", href: "/" }, t("app.home")),
    ),
  );
}

/** @param {GameSummary} summary @param {AbortSignal} signal */
function item(summary, signal) {
  const { room, game } = summary;
  const row = new GameRow(room, game, signal);
  row.link.id = `game-${room}`;
  row.show(summary);
  const onclick = async () => {
    const words = { title: t("shelf.remove.sure"), text: t("shelf.remove.for_good") };
    if (!(await confirmed({ ...words, yes: t("shelf.remove"), no: t("app.cancel") }))) return;
    await shelf.remove(room);
    dismiss(room);
    element.remove();
  };
  const labels = { "aria-label": t("shelf.remove"), "aria-describedby": row.link.id };
  /** @type {HTMLElement} */
  const element = h(
    "li",
    {},
    row.link,
    h("button", { class: "quiet", ...labels, onclick }, icon("close")),
  );
  shelf.note(room).then(({ refused }) => {
    if (refused) element.append(h("p", { class: "note" }, t("shelf.refused")));
  });
  return element;
}

/** @param {Shown} room @returns {GameSummary} */
const summarise = (room) => ({
  ...room,
  pace: "live",
  my_turn: room.turn !== null && room.seats[room.turn].kind === "person",
  deadline: null,
  updated_at: room.ended_at ?? room.shown_at,
});
