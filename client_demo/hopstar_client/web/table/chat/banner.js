/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { playTune } from "../../base/sound.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showAboveDialogs } from "../question.js";
import { isHeard, isOwn, wordsOf } from "./log.js";
import { markRead, readUpTo } from "./saved.js";

/** An organiser who plays says "Nice move!" like anybody else. @param {ChatLine} line */
export const isAnnouncement = ({ organiser, seat, text }) =>
  Boolean(organiser) && (seat === undefined || text !== undefined);

/**
 * What an organiser says stays above everything until it is acknowledged, even with chat muted.
 * @param {Table} table
 */
export function banner(table) {
  const { room } = table.room;
  const element = table.slots.panels.appendChild(h("div", { class: "banner", role: "alert" }));
  showAboveDialogs(table, element);

  /** @param {ChatLine} line */
  const show = (line) => {
    if (!isAnnouncement(line) || isOwn(line) || !isHeard(table, line)) return;
    const onclick = () => {
      markRead(room, Math.max(readUpTo(room), line.at));
      fill(element);
      table.redraw();
    };
    fill(
      element,
      icon("megaphone"),
      h("p", {}, h("small", {}, t("chat.announcement")), " ", h("bdi", {}, wordsOf(line))),
      h("button", { class: "button primary", onclick }, t("table.ok")),
    );
    playTune("call");
  };
  const unread = [...table.feed.chat.values()].filter(({ at }) => at > readUpTo(room));
  const latest = unread.filter(isAnnouncement).at(-1);
  if (latest) show(latest);
  table.feed.said.on((line) => {
    if (!table.feed.catchingUp || line.at > readUpTo(room)) show(line);
  }, table.signal);
}
