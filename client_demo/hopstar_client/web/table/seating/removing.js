/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/**
 * Ask, and send somebody away. Only a lock keeps them from coming back as somebody new.
 * @param {Table} table @param {{player: string, name: string}} who
 */
export async function offerToRemove(table, { player, name }) {
  const { settings, status } = table.room;
  const mayLock = !(settings.locked || settings.club || settings.tournament);
  // Before the start, a lock would also shut out the friends who have yet to come.
  const lock = h("input", { type: "checkbox", checked: mayLock && status !== "waiting" });
  const why = h("small", {}, t("people.lock.why"));
  const offer = h("label", { class: "lock-too" }, lock, h("span", {}, t("people.lock"), why));
  const isSure = await confirmed(
    {
      title: t("people.remove.title", { name }),
      text: consequence(table, player),
      yes: t("people.remove"),
      no: t("app.cancel"),
    },
    mayLock && offer,
  );
  if (!isSure) return;
  // The lock comes first, so that there is no moment in which to slip back in.
  if (lock.checked) await table.request("configure", { locked: true });
  await table.request("remove", { player });
  toast(t("people.removed", { name }));
}

/**
 * Whoever plays for a rating cannot send a rival away.
 * @param {Table} table @param {string} player
 */
export function mayRemove(table, player) {
  const { settings, status } = table.room;
  const isAtStake = settings.rated && status === "playing" && plays(table, player);
  return !isAtStake || (table.isOrganiser && !table.hasSeat);
}

/** @param {Table} table @param {string} player */
const plays = ({ room: { seats, last } }, player) =>
  seats.some((one, seat) => one.player === player && !last.finished[seat]);

/** @param {Table} table @param {string} player */
function consequence(table, player) {
  const { status, settings } = table.room;
  if (!plays(table, player) || status === "ended") return t("people.remove.text");
  if (settings.tournament) return t("people.remove.forfeit");
  return t(status === "playing" ? "people.remove.cpu" : "people.remove.text");
}
