/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { LEAVE_LINE } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { linkCard } from "../waiting/invitation.js";
import { openLive } from "./live-dialog.js";

/** The private link that moves this player's seats. It closes once used. @param {Table} table */
export async function openHandover(table) {
  const { key } = await table.request("handover");
  if (table.signal.aborted) return;
  const link = {
    path: `/r/${table.room.room}${LEAVE_LINE}#key=${key}`,
    label: t("handover.link"),
    beside: h("p", { class: "handover-how" }, t("handover.how")),
  };
  openLive(table, {
    title: t("menu.handover"),
    subject: () => table.hasSeat || null,
    draw: () => [linkCard(table, link), h("p", { class: "note" }, t("handover.private"))],
  });
}
