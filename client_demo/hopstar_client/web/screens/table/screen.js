/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Feed } from "../../net/feed.js" */
/** @import { Room } from "../../net/protocol.js" */

import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { preview } from "../../games/preview.js";
import { loadGame } from "../../games/registry.js";
import { isLocal, readCode } from "../../net/room.js";
import { connection } from "../../net/session.js";
import { COMPONENTS, optionalComponents } from "../../table/components.js";
import { sitAt } from "../../table/sitting.js";
import { Table } from "../../table/table.js";
import { codeForm } from "../../ui/code-form.js";
import { h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { clearToasts, toast } from "../../ui/notices.js";
import { attempt, explain } from "../../ui/refusals.js";

/** @param {ScreenContext} context */
export async function mount({ root, params, signal: leaving }) {
  const life = new AbortController();
  const { signal } = life;
  leaving.addEventListener("abort", () => life.abort());
  const code = readCode(decode(params[0] ?? ""));

  /** @param {import("../../net/protocol.js").Failure} failure */
  const close = (failure) => {
    life.abort();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    setTitle();
    const isBarred = failure.code === "not_allowed";
    const next = isBarred ? h("p", { class: "note" }, t("table.barred")) : codeForm();
    const isElsewhere = failure.code === "unknown_room" && isLocal(code ?? "");
    root.replaceChildren(errorPage(isElsewhere ? t("table.elsewhere") : explain(failure), next));
  };
  if (!code) sitAt(null);
  if (!code) return close({ code: "unknown_room", message: "" });

  root.append(h("h1", { class: "loading" }, t("table.loading")));
  await attempt(takeOverSeat(code));
  if (signal.aborted) return;
  const feed = /** @type {Feed} */ (sitAt(code));
  feed.closed.on(close, signal);
  if (!feed.room) await new Promise((resolve) => feed.events.on(resolve, signal));
  const { game: id, options } = /** @type {Room} */ (feed.room);
  const [game, { layout }] = await Promise.all([loadGame(id), preview(id, { options }, leaving)]);
  if (signal.aborted) return;

  const table = new Table(feed, game, layout, signal);
  const optional = await optionalComponents(table);
  if (signal.aborted) return;
  signal.addEventListener("abort", clearToasts);
  root.replaceChildren(arrange(table));
  for (const part of [...COMPONENTS, ...optional]) part(table);
  table.render(() => table.board.updateOffer());
}

/**
 * Use the key of a private link, and keep it out of the address bar and the history.
 * @param {string} room
 */
async function takeOverSeat(room) {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  history.replaceState(history.state, "", location.pathname);
  await connection.request("join", { room, key });
  toast(t("table.taken_over"));
}

/** @param {Table} table */
function arrange({ slots, board, game }) {
  return h(
    "div",
    { class: "table" },
    h("h1", { class: "sr-only" }, t(`${game.id}.name`)),
    h(
      "div",
      { class: "table-main" },
      slots.bar,
      slots.seats,
      slots.top,
      h("div", { class: "table-board-area" }, board.element, slots.overlay),
      slots.status,
      h("div", { class: "table-controls" }, slots.questions, slots.actions),
    ),
    slots.panels,
  );
}

/** @param {string} segment */
function decode(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
