/** Web Push. The browser has one subscription, which each profile that wants it gives to the server. */
import { language, notified } from "../base/preferences.js";
import { fromBase64, toBase64 } from "./base64.js";
import { isIos } from "./device.js";
import { connection, playerChanged } from "./session.js";

/**
 * What this browser can do. An iPhone notifies only once the page is on its Home Screen.
 * @returns {"on" | "off" | "blocked" | "install" | "impossible"}
 */
export function pushState() {
  if (!isSecureContext) return "impossible";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return isIos() && !matchMedia("(display-mode: standalone)").matches ? "install" : "impossible";
  }
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && notified.get().on ? "on" : "off";
}

/** Call it straight from a tap, or the browser will not ask. @returns Whether it was allowed. */
export async function turnOn() {
  const isAllowed = (await Notification.requestPermission()) === "granted";
  if (isAllowed) await subscribe();
  notified.set({ on: isAllowed, at: Date.now() });
  return isAllowed;
}

/** The browser's subscription stays, as another profile may use it. */
export async function turnOff() {
  await connection.request("unsubscribe", {});
  notified.set({ on: false, at: Date.now() });
}

/** Tell the server where and in what language to notify. If that fails, the next visit does it. */
export function renewSubscription() {
  if (pushState() === "on") subscribe().catch(() => {});
}
language.changed.on(renewSubscription);
playerChanged.on(renewSubscription);

async function subscribe() {
  const [{ key }] = await Promise.all([
    connection.request("push_key", {}),
    // The worker of a download for offline play shows notifications too, and must not be replaced.
    navigator.serviceWorker
      .getRegistration()
      .then((found) => found ?? navigator.serviceWorker.register("/sw.js")),
  ]);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const oldKey = old?.options.applicationServerKey;
  // A server whose data was replaced has new keys.
  if (oldKey && toBase64(oldKey) !== key.replaceAll("=", "")) await old.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: fromBase64(key),
  });
  const { endpoint, keys } = subscription.toJSON();
  await connection.request("subscribe", { endpoint, ...keys, language: language.get() });
}
