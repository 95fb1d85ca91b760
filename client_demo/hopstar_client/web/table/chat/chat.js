/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../app/areas.js";
import { openDialog } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { playTune } from "../../ui/sound.js";
import { addAction } from "../actions.js";
import { composer } from "./composer.js";
import { isOwn, log, speakerOf, wordsOf } from "./log.js";
import { markRead, muteButton, muted, readUpTo } from "./memory.js";

const BUBBLE_MS = 5000;
const roomy = matchMedia(
  "(min-aspect-ratio: 5 / 4) and (min-width: 900px) and (min-height: 680px)",
);

/** The chat: beside the board where there is room, and otherwise behind a button. @param {Table} table */
export function chat(table) {
  const { signal } = table;
  /** @type {HTMLDialogElement | null} */
  let sheet = null;
  const lines = log(table);
  const mute = muteButton(signal);
  const silence = h("p", { class: "note chat-muted" }, t("chat.muted"));
  const talk = h(
    "div",
    { class: "chat-talk" },
    lines.element,
    composer(table, () => sheet?.close()),
  );
  const head = h("div", { class: "chat-head" }, h("h2", {}, t("chat.title")));
  const panel = h("section", { class: "chat card", "aria-label": t("chat.title") }, head);
  table.slots.panels.append(panel);

  const open = () => {
    sheet = openDialog(t("chat.title"), talk, silence);
    sheet.classList.add("sheet", "chat");
    sheet.querySelector(".dialog-head h2")?.after(mute);
    sheet.addEventListener("close", place);
    lines.scrollToEnd();
    table.redraw();
  };
  const place = () => {
    if (sheet?.open) return;
    panel.hidden = !roomy.matches;
    head.append(mute);
    panel.append(talk, silence);
    lines.scrollToEnd();
    table.redraw();
  };
  const isInView = () => Boolean(sheet?.open) || !panel.hidden;

  const action = { label: t("chat.title"), run: open, when: () => !roomy.matches };
  const button = addAction(table, { icon: "chat", ...action });
  table.slots.actions.querySelector(".audience")?.after(button);
  place();
  roomy.addEventListener("change", place, { signal });
  muted.changed.on(() => table.redraw(), signal);
  signal.addEventListener("abort", () => sheet?.close());
  table.render(() => {
    talk.hidden = muted.get();
    silence.hidden = !muted.get();
  });
  unreadMark(table, button, isInView);
  table.feed.said.on((line) => {
    if (muted.get() || table.feed.catchingUp) return;
    if (!isInView()) bubble(table, line);
    if (!isOwn(line)) playTune("chat");
  }, signal);
}

/** @param {Table} table @param {HTMLElement} button @param {() => boolean} isInView */
function unreadMark(table, button, isInView) {
  const mark = button.appendChild(h("span", { class: "unread" }));
  table.render(() => {
    const { room } = table.room;
    const since = readUpTo(room);
    const unread = [...table.feed.chat.values()].filter((line) => line.at > since && !isOwn(line));
    if (unread.length && isInView() && !muted.get()) {
      markRead(room, Math.max(...unread.map(({ at }) => at)));
    }
    const count = isInView() || muted.get() ? 0 : unread.length;
    setText(mark, count ? String(count) : "");
    button.setAttribute("aria-label", count ? t("chat.unread", { count }) : t("chat.title"));
  });
}

/** A player's line, for a moment under their seat. @param {Table} table @param {ChatLine} line */
function bubble(table, line) {
  const card = line.seat === undefined ? null : table.slots.seats.children[line.seat];
  if (!card) return;
  card.querySelector(".bubble")?.remove();
  const said = h("span", { class: "bubble", "aria-hidden": "true" }, h("bdi", {}, wordsOf(line)));
  card.append(said);
  setTimeout(() => said.remove(), BUBBLE_MS);
  if (!isOwn(line)) announce(`${speakerOf(table, line)}: ${wordsOf(line)}`);
}
