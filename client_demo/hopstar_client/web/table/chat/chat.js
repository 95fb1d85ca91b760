/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { playTune } from "../../base/sound.js";
import { h, setText } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { addAction } from "../actions.js";
import { isOwn, speakerOf, wordsOf } from "./log.js";
import { chatPanel } from "./panel.js";
import { markRead, muted, readUpTo } from "./saved.js";

const BUBBLE_MS = 5000;

/** The chat, its unread mark, and each new line in a bubble. @param {Table} table */
export function chat(table) {
  const { open, isBeside, isInView } = chatPanel(table);
  const action = { label: t("chat.title"), run: open, when: () => !isBeside() };
  const button = addAction(table, { icon: "chat", ...action });
  table.slots.actions.querySelector(".audience")?.after(button);
  unreadMark(table, button, isInView);
  muted.changed.on(() => table.redraw(), table.signal);
  table.feed.said.on((line) => {
    if (muted.get() || table.feed.catchingUp) return;
    if (!isInView()) bubble(table, line);
    if (!isOwn(line)) playTune("chat");
  }, table.signal);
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
