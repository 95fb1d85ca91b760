/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { composer, modeAt } from "./composer.js";
import { log } from "./log.js";
import { muteButton, muted } from "./saved.js";

/**
 * Where the chat is drawn: beside the board if all of it fits there, and otherwise in a sheet.
 * @param {Table} table
 */
export function chatPanel(table) {
  const { signal } = table;
  /** @type {HTMLDialogElement | null} */
  let sheet = null;
  const lines = log(table);
  const mute = muteButton(signal);
  const silence = h("p", { class: "note chat-muted" }, t("chat.muted"));
  const writing = composer(table, () => sheet?.close());
  const talk = h("div", { class: "chat-talk" }, lines.element, writing);
  const head = h("div", { class: "chat-head" }, h("h2", {}, t("chat.title")));
  const panel = h("section", { class: "chat card", "aria-label": t("chat.title") }, head);
  table.slots.panels.append(panel);

  const height = table.room.seats.length % 3 ? 680 : 760;
  const roomy = matchMedia(
    `(min-aspect-ratio: 5 / 4) and (min-width: 900px) and (min-height: ${height}px)`,
  );
  const isOfUse = () => modeAt(table) !== "off" || table.feed.chat.size > 0;
  const isBeside = () => isOfUse() && roomy.matches && !table.slots.top.hasChildNodes();
  roomy.addEventListener("change", () => table.redraw(), { signal });
  signal.addEventListener("abort", () => sheet?.close());

  table.render(() => {
    const wasShown = lines.element.clientHeight > 0;
    talk.hidden = muted.get();
    silence.hidden = !muted.get();
    panel.hidden = !isBeside() || Boolean(sheet?.open);
    if (!sheet?.open && !panel.contains(talk)) {
      head.append(mute);
      panel.append(talk, silence);
    }
    if (!wasShown) lines.scrollToEnd();
  });

  const open = () => {
    sheet = openDialog(t("chat.title"), talk, silence);
    sheet.classList.add("sheet");
    sheet.querySelector(".dialog-head h2")?.after(mute);
    sheet.addEventListener("close", () => table.redraw());
    lines.scrollToEnd();
    table.redraw();
  };
  return { open, isOfUse, isBeside, isInView: () => Boolean(sheet?.open) || isBeside() };
}
