/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { playTune } from "../../base/sound.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { addAction } from "../actions.js";
import { banner, isAnnouncement } from "./banner.js";
import { hiddenName } from "./hidden-name.js";
import { isHeard, isOwn, speakerOf, wordsOf } from "./log.js";
import { chatPanel } from "./panel.js";
import { markRead, muted, readUpTo } from "./saved.js";

const BUBBLE_MS = 5000;

/** Spectators' lines reach the players together, when the game ends. @param {ChatLine} line */
const isOld = ({ at, seat }) => seat === undefined && at < connection.now() - BUBBLE_MS;

/** The chat, its unread mark, and each new line in a bubble. @param {Table} table */
export function chat(table) {
  // It must see what is unread before an open panel marks that as read.
  banner(table);
  hiddenName(table);
  const { open, isBeside, isInView, isOfUse } = chatPanel(table);
  const action = { label: t("chat.title"), run: open, when: () => isOfUse() && !isBeside() };
  const button = addAction(table, { icon: "chat", ...action });
  table.slots.actions.querySelector(".audience")?.after(button);
  unreadMark(table, button, isInView);
  muted.changed.on(() => table.redraw(), table.signal);
  table.feed.said.on((line) => {
    if (muted.get() || table.feed.catchingUp || isOld(line)) return;
    if (isAnnouncement(line) || !isHeard(table, line)) return;
    if (!isInView()) bubble(table, line);
    if (!isOwn(line)) playTune("chat");
  }, table.signal);
}

/** @param {Table} table @param {HTMLElement} button @param {() => boolean} isInView */
function unreadMark(table, button, isInView) {
  const mark = button.appendChild(h("span", { class: "unread" }));
  /** @type {Set<ChatLine>} Those that were withheld may be older than the last that was read. */
  const arrived = new Set();
  table.feed.said.on((line) => table.feed.catchingUp || arrived.add(line), table.signal);
  table.render(() => {
    const { room, rematch } = table.room;
    const since = readUpTo(room);
    const unread = [...table.feed.chat.values()].filter(
      (line) => (line.at > since || arrived.has(line)) && !isOwn(line) && isHeard(table, line),
    );
    if (unread.length && isInView() && !muted.get()) {
      arrived.clear();
      const latest = Math.max(since, ...unread.map(({ at }) => at));
      markRead(room, latest);
      // A rematch that has not started has the same lines.
      if (rematch && table.rematch?.room?.status === "waiting") markRead(rematch, latest);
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
