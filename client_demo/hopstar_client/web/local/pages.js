/** Screens that are nothing without the server say so, and come back with it. */
import { t } from "../base/i18n.js";
import { setTitle } from "../base/navigation.js";
import { isLocal } from "../net/room.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { errorPage } from "../ui/error-page.js";
import { icon } from "../ui/icons.js";
import { isOffline, networkChanged } from "./network.js";

/** The bundles of the screens that need no network, unless they are about a server's room. */
const SELF_SUFFICIENT = [
  ...["table", "replay", "screens/home", "screens/setup", "screens/picker", "screens/help"],
  ...["screens/analysis", "screens/record", "screens/puzzles", "screens/changes"],
  ...["screens/local", "screens/offline"],
];

/**
 * Resolves once the screen can be mounted, with a page in its place until then.
 * @param {HTMLElement} root @param {string} bundle @param {string | null} room The one in its address.
 * @param {AbortSignal} signal
 */
export async function awaitNetwork(root, bundle, room, signal) {
  if (SELF_SUFFICIENT.includes(bundle) && (!room || isLocal(room))) return;
  const draw = () => {
    if (!isOffline()) return;
    const games = h("a", { class: "button primary", href: "/#/local" }, t("local.games"));
    const note = h("p", { class: "note" }, t("local.opens_later"));
    setTitle();
    root.replaceChildren(errorPage(t("refusal.needs_network"), note, games));
  };
  const waiting = new AbortController();
  signal.addEventListener("abort", () => waiting.abort());
  draw();
  networkChanged.on(draw, waiting.signal);
  while (connection.status !== "online") {
    await new Promise((resolve) => connection.changed.on(resolve, waiting.signal));
  }
  waiting.abort();
  root.replaceChildren();
}

/** With no network, what the first page has in place of playing with friends. */
export function offlineRow() {
  if (!isOffline()) return null;
  const words = [h("strong", {}, t("local.games")), h("small", {}, t("local.offline"))];
  return h("a", { class: "way", href: "/#/local" }, icon("device"), h("span", {}, ...words));
}
