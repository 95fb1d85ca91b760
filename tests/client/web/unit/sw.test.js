import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL(import.meta.resolve("#web/sw.js")), "utf8");
const ORIGIN = "https://a.test";
const TABLE = "/r/K7MQ2XW9BD";

/** Runs the worker beside windows at these paths, sends it an event, and lists what it did. */
async function deliver(type, event, paths = []) {
  const [listeners, done] = [{}, []];
  const note = (...words) => done.push(words.join(" "));
  const windows = paths.map((path) => ({
    url: ORIGIN + path,
    navigate: (to) => note("navigate", to),
    async focus() {
      note("focus", path);
      return this;
    },
  }));
  const self = {
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
    location: { origin: ORIGIN, href: `${ORIGIN}/sw.js` },
    navigator: { setAppBadge: async (count) => note("badge", count) },
    registration: { showNotification: (title, { body, data }) => note(title, body, data.path) },
    clients: { matchAll: async () => windows, openWindow: (path) => note("open", path) },
  };
  runInNewContext(SOURCE, { self, URL });
  assert.equal(listeners.fetch, undefined);
  await new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
  return done;
}

const push = (text) => deliver("push", { data: { json: () => JSON.parse(text) } });
const click = (...paths) =>
  deliver("notificationclick", { notification: { close() {}, data: { path: TABLE } } }, paths);

test("a message is shown, and sets the badge", async () => {
  const message = JSON.stringify({ title: "Go", body: "Ben moved", room: "K7MQ2XW9BD", badge: 2 });
  assert.deepEqual(await push(message), [`Go Ben moved ${TABLE}`, "badge 2"]);
});

test("a broken message still shows something, and leads nowhere but to the first page", async () => {
  for (const text of ["{", "null", '{"room": "../x"}'])
    assert.deepEqual(await push(text), ["Hopstar  /"]);
});

test("a tap goes to the table, and takes no window from another game", async () => {
  assert.deepEqual(await click("/", TABLE), [`focus ${TABLE}`]);
  assert.deepEqual(await click("/"), ["focus /", `navigate ${TABLE}`]);
  assert.deepEqual(await click("/r/BBBBBBBBBB"), [`open ${TABLE}`]);
});
