import { Saved } from "../base/storage.js";
import { Connection, randomText } from "./connection.js";

export const NAME_LENGTH = 24;

/** Text as the server accepts it. @param {string} typed @param {number} length */
export function printable(typed, length) {
  const plain = typed.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "");
  return [...plain.trim()].slice(0, length).join("").trim();
}

/** @param {string} typed */
export const cleanName = (typed) => printable(typed, NAME_LENGTH);

export const playerName = new Saved("name", "", (name) => name === cleanName(name));

const savedToken = new Saved(
  "token",
  "",
  (token) => typeof token === "string" && /^[!-~]{16,256}$/.test(token),
);
if (!savedToken.get()) savedToken.set(randomText(24));
let token = savedToken.get();

const identify = () => ({ token, name: playerName.get() || null });

const address = `${location.origin.replace(/^http/, "ws")}/ws?refusal=close`;
export const connection = new Connection(address, identify);

// Tabs opened at once may each make a token. Storage keeps the last, and the others take it up.
savedToken.changed.on(() => {
  const kept = savedToken.get();
  if (kept && kept !== token) {
    token = kept;
    connection.restart();
  }
});

playerName.changed.on(() => {
  if (connection.status === "online") connection.request("hello", identify());
});

addEventListener("online", () => connection.wake());
addEventListener("pageshow", ({ persisted }) => persisted && connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());

/**
 * An address on this server as other devices reach it, and whether they can.
 * @param {string} path
 */
export function shareable(path) {
  const isLoopback = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1?\]|0\.0\.0\.0)$/.test(
    location.hostname,
  );
  const base = isLoopback ? connection.greeting?.share_url : location.origin;
  return { url: (base ?? location.origin).replace(/\/$/, "") + path, isReachable: Boolean(base) };
}
