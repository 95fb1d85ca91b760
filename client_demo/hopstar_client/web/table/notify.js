/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { notified } from "../base/preferences.js";
import { pushState } from "../net/push.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { askForPush } from "../ui/push/switch.js";
import { busyWith } from "../ui/refusals.js";
import { watchOnlyInView } from "./looking.js";
import { ask } from "./question.js";

const ASK_AGAIN_MS = 14 * 86_400_000;

/**
 * Offers notifications in a slow game: while its player waits for a friend, and after their move.
 * @param {Table} table
 */
export async function notify(table) {
  const { feed, signal } = table;
  watchOnlyInView(table);
  const isPossible = () => pushState() === "off" || pushState() === "install";
  let hasMoved = false;
  feed.events.on((event) => {
    if (event.type === "moved" && !feed.catchingUp) hasMoved ||= table.isMine(event.seat);
  }, signal);
  // A server without an archive has no key, and notifies nobody.
  if (!isPossible() || !(await connection.request("push_key", {}, signal).catch(() => null)))
    return;

  const decline = () => notified.set({ on: false, at: Date.now() });
  const accept = () => {
    decline();
    return askForPush();
  };
  const button = h(
    "button",
    { class: "button", onclick: busyWith(accept) },
    icon("bell"),
    t("notify.waiting"),
  );
  table.slots.waiting.append(button);
  table.render(() => isPossible() || button.remove());
  const answers = [
    { label: t("notify.no"), run: decline },
    { label: t("notify.yes"), run: accept },
  ];
  ask(table, () => {
    const isIdle = hasMoved && table.isPlaying && !table.isMyTurn;
    const isDue = isIdle && isPossible() && Date.now() - notified.get().at > ASK_AGAIN_MS;
    return isDue ? { key: "notify", text: t("notify.ask"), answers } : null;
  });
  notified.changed.on(() => table.redraw(), signal);
}
