/**
 * Which version of the copy is in use. A version is a service worker of its own, `/sw.js?copy=V`,
 * so the browser itself gives every tab the same one, and holds a new one back while any is open.
 */
import { NetworkFault } from "./parts.js";

const QUIET_MS = 1000;

/** The version that this page was loaded from. It is empty if the page came from the server. */
export const PAGE_VERSION = document.documentElement.dataset.offline ?? "";

/** Empty for the worker that only shows notifications. @param {ServiceWorker | null | undefined} worker */
export const versionOf = (worker) =>
  (worker && new URL(worker.scriptURL).searchParams.get("copy")) ?? "";

export async function workerVersions() {
  const registration = await navigator.serviceWorker.getRegistration();
  return { active: versionOf(registration?.active), waiting: versionOf(registration?.waiting) };
}

/**
 * Make a version the next to be used. The first is used at once, as is none, the empty version.
 * The registration stays the same, and with it the subscription to notifications.
 * @param {string} version
 */
export async function register(version) {
  const registration = await navigator.serviceWorker
    .register(version ? `/sw.js?copy=${version}` : "/sw.js")
    .catch((cause) => {
      throw cause instanceof TypeError ? new NetworkFault(cause.message, { cause }) : cause;
    });
  const worker = registration.installing;
  const isHeldBack = Boolean(version && versionOf(registration.active));
  const ends = ["activated", "redundant", isHeldBack && "installed"];
  while (worker && !ends.includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * Wait for this before a switch. While the old version's worker is answering the page's fetches,
 * Chromium puts a switch off for up to minutes, and by then a game may have begun.
 */
export async function quiet() {
  let isFetching = true;
  const fetches = new PerformanceObserver(() => {
    isFetching = true;
  });
  fetches.observe({ type: "resource" });
  while (isFetching) {
    isFetching = false;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
  fetches.disconnect();
}

/** Begin to use the version that waits. @param {"if_alone" | "now"} when Whether other tabs hold it back. */
export async function switchVersion(when) {
  (await navigator.serviceWorker.getRegistration())?.waiting?.postMessage(when);
}
