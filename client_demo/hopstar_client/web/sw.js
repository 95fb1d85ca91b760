/**
 * The service worker. It shows notifications and opens their tables. As `/sw.js?copy=VERSION`, it
 * also serves that version of the download for offline play, which `net/offline/` has stored.
 */

// The client is checked with a page's types, which have none for a worker's scope.
const worker = /** @type {any} */ (self);

/** @param {string} address */
const versionIn = (address) => new URL(address).searchParams.get("copy");
const VERSION = versionIn(worker.location.href);

worker.addEventListener("install", () => {
  const { active } = worker.registration;
  // Pages that run one version keep it until they close, or one of them asks.
  if (!(VERSION && active && versionIn(active.scriptURL))) worker.skipWaiting();
});
worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(takeOver(event.data)),
);
if (VERSION) worker.addEventListener("fetch", intercept);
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

/** @param {"if_alone" | "now"} when */
async function takeOver(when) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (when === "now" || windows.length <= 1) worker.skipWaiting();
}

const PAGE = /^\/(r\/[^/]+\/?|index\.html)?$/;
const FILE = /^\/(?!api\/|offline\/manifest\.json).*\.\w+$/;
const KEPT_HEADERS = ["content-security-policy", "referrer-policy", "x-content-type-options"];
const LOST_PAGE = `<!doctype html><meta charset="utf-8"><title>Hopstar</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><main><h1>Hopstar</h1>
<p lang="ja">ネットなしであそぶためのデータを、ブラウザが消しました。ネットにつないで、もう一度ダウンロードしてください。
<p lang="en">The browser has removed the download for offline play. Connect, and download it again.
<p><a href="/">もう一度 / Try again</a></main>`;

/** @type {ReturnType<typeof openCopy> | undefined} */
let opening;

/** The copy comes first, so that a network which hangs delays nothing. @param {any} event */
function intercept(event) {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== worker.location.origin) return;
  if (request.mode === "navigate" && PAGE.test(pathname)) event.respondWith(servePage(request));
  else if (FILE.test(pathname)) event.respondWith(serveFile(request, pathname));
}

/** @param {Request} request */
async function servePage(request) {
  // Looked at afresh, so that a copy with anything missing is not used at all.
  opening = openCopy();
  const page = (await opening)?.("/index.html");
  if (!page) {
    const lost = { headers: { "Content-Type": "text/html" } };
    return fetch(request).catch(() => new Response(LOST_PAGE, lost));
  }
  return new Response((await page.text()).replace("data-offline", `$&="${VERSION}"`), page);
}

/** @param {Request} request @param {string} path */
async function serveFile(request, path) {
  opening ??= openCopy();
  return (await opening)?.(path) ?? fetch(request);
}

/** A function that gives the copy's files, or null unless all of it is here. */
async function openCopy() {
  try {
    const cache = await caches.open("hopstar.v1.offline");
    /** @param {string} path */
    const stored = async (path) =>
      (await cache.match(path, { ignoreVary: true })) ?? Promise.reject();
    const manifest = await stored(`/offline/versions/${VERSION}`);
    const headers = [...manifest.headers].filter(([name]) => KEPT_HEADERS.includes(name));
    /** @type {Map<string, Blob>} */
    const files = new Map();
    for (const pack of (await manifest.json()).packs) {
      /** @type {{sha256: string}[]} */
      const parts = pack.parts;
      const blobs = parts.map(async ({ sha256 }) =>
        (await stored(`/offline/parts/${sha256}`)).blob(),
      );
      const whole = new Blob(await Promise.all(blobs));
      let start = 0;
      for (const [path, type, length] of pack.files) {
        files.set(path, whole.slice(start, start + length, type));
        start += length;
      }
    }
    return (/** @type {string} */ path) =>
      files.has(path) ? new Response(files.get(path), { headers }) : null;
  } catch {
    return null;
  }
}
