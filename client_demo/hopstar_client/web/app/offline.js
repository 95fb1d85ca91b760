/** Keeps a downloaded copy current. It is fetched only for a player who has chosen the download. */
import { loadBundle, t } from "../base/i18n.js";
import { downloaded } from "../base/preferences.js";
import { copy, isLost, refresh } from "../net/offline/copy.js";
import {
  PAGE_VERSION,
  quiet,
  register,
  switchVersion,
  versionOf,
} from "../net/offline/versions.js";
import { h } from "../ui/dom.js";

const CHECK_MS = 10 * 60_000;

let checkedAt = -Infinity;
/** Settles once this page knows what is on the device. */
const inspected = new Promise((resolve) => copy.changed.on(() => resolve(null)));
/** The page came from the server, and a copy has taken over since. */
let isTakenOver = false;

/** Call it when a screen has been drawn. @param {HTMLElement} root @param {AbortSignal} signal */
export async function onScreen(root, signal) {
  check();
  if (document.body.dataset.screen !== "home") return;
  if (isTakenOver) await switchIfSafe();
  else quiet().then(switchIfSafe);
  await Promise.all([inspected, loadBundle("screens/offline")]);
  const warning = h("a", { class: "offline-warning", href: "/#/offline" });
  const draw = () => {
    const isFull = copy.fault === "full" && copy.isWhole;
    warning.textContent = t(isFull ? "offline.home.full" : "offline.home.lost");
    if (isFull || (isLost() && copy.isOffered)) root.prepend(warning);
    else warning.remove();
  };
  draw();
  copy.changed.on(draw, signal);
}

/** Call it when this tab or another has finished or removed the download. */
export function onDownloaded() {
  isTakenOver = !PAGE_VERSION && downloaded.get();
}

async function check() {
  if (Date.now() - checkedAt < CHECK_MS) return;
  checkedAt = Date.now();
  await refresh();
  if (copy.fault === "network") checkedAt = -Infinity;
}

/** A reload takes nothing from somebody who has just come to the first page, or has left it open. */
async function switchIfSafe() {
  if (document.body.dataset.screen !== "home" || document.querySelector("dialog")) return;
  if (isTakenOver) return location.reload();
  // A server that has stopped offering the download would never update it. The parts stay.
  if (copy.isOffered === false && copy.isInUse) await register("").catch(() => {});
  else await switchVersion("if_alone");
}

/** A page must not go on to load its other modules from another version. */
function reloadIfReplaced() {
  const { controller } = navigator.serviceWorker;
  if (PAGE_VERSION && controller && versionOf(controller) !== PAGE_VERSION) location.reload();
}

navigator.serviceWorker.addEventListener("controllerchange", reloadIfReplaced);
document.addEventListener("visibilitychange", () => {
  reloadIfReplaced();
  if (document.hidden) switchIfSafe();
  else check();
});
addEventListener("online", check);
reloadIfReplaced();
