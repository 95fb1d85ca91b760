/** The service worker. It shows notifications and opens their tables; it caches nothing. */

// The client is checked with a page's types, which have none for a worker's scope.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data)));
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data.path));
});

/** Safari ends a subscription whose messages show nothing, so even a broken one does. @param {any} data */
async function show(data) {
  const { title, body, room, badge } = read(data);
  const path = /^[0-9A-Z]{10}$/.test(room) ? `/r/${room}` : "/";
  await worker.registration.showNotification(title || "Hopstar", {
    body,
    // A game's news replaces its last, and still rings.
    tag: path,
    renotify: true,
    icon: "/icons/192.png",
    badge: "/icons/badge.png",
    data: { path },
  });
  if (Number.isInteger(badge)) await worker.navigator.setAppBadge?.(badge).catch(() => {});
}

/** @param {any} data */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/** A window at that table or on the first page will do, but none is taken from another game. @param {string} path */
async function openTable(path) {
  /** @type {any[]} */
  const windows = await worker.clients.matchAll({ type: "window" });
  /** @param {string} address */
  const at = (address) => windows.find(({ url }) => url === worker.location.origin + address);
  if (at(path)) return at(path).focus();
  if (!at("/")) return worker.clients.openWindow(path);
  return (await at("/").focus()).navigate(path);
}
