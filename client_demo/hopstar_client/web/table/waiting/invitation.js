/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { LEAVE_LINE, shareable } from "../../net/session.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { qrCode } from "../../ui/qr.js";

/** @param {Table} table */
export function openInvitation(table) {
  openDialog(t("table.invite"), linkCard(table));
}

/** @typedef {{path: string, label: string, beside: Node, message?: string}} Link */

/** @param {string} room @returns {Link} */
function linkTo(room) {
  const beside = h(
    "p",
    { class: "room-code" },
    h("span", {}, t("code.label")),
    h("strong", { translate: "no" }, `${room.slice(0, 5)} ${room.slice(5)}`),
  );
  return {
    path: `/r/${room}${LEAVE_LINE}`,
    label: t("invite.link"),
    beside,
    message: t("invite.message"),
  };
}

/** At a table: by default, its own link. @param {Table} table @param {Link} link */
export const linkCard = ({ room, signal }, link = linkTo(room.room)) => shareCard(link, signal);

/** A link to scan, copy or send. @param {Link} link @param {AbortSignal} signal */
export function shareCard({ path, label, beside, message }, signal) {
  const { url, isReachable } = shareable(path);
  /** @type {HTMLInputElement} */
  const link = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": label,
    onfocus: () => link.select(),
  });
  const copy = h(
    "button",
    {
      class: "button primary",
      onclick: async () => {
        if (!(await copyText(url))) return toast(t("app.copy_failed"));
        copy.replaceChildren(icon("check"), t("invite.copied"));
      },
    },
    icon("copy"),
    t("invite.copy"),
  );
  // Closing the share sheet rejects, and is no fault.
  const share = () => navigator.share({ text: message, url }).catch(() => {});
  return h(
    "div",
    { class: "invitation" },
    qrCode(url, signal),
    beside,
    link,
    h(
      "div",
      { class: "row" },
      copy,
      "share" in navigator &&
        h("button", { class: "button", onclick: share }, icon("share"), t("invite.share")),
    ),
    !isReachable &&
      h("p", { class: "note" }, t("invite.local"), " ", h("code", {}, "--host 0.0.0.0")),
    !isReachable && h("p", { class: "note" }, t("invite.container")),
  );
}
