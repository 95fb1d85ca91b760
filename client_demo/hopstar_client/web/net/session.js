import { Emitter } from "../base/emitter.js";
import { PROFILE, profiles } from "../base/profiles.js";
import { Connection } from "./connection.js";
import { ensureToken, identityOf, writeCookie } from "./identity.js";
import { readCode } from "./room.js";

/** Makes LINE open a link in the phone's own browser, which knows who the player is. */
export const LEAVE_LINE = "?openExternalBrowser=1";
export const SOCKET_URL = `${location.origin.replace(/^http/, "ws")}/ws?refusal=close`;

const { token: savedToken, name, card } = identityOf(PROFILE);
export const playerName = name;
export const heldCard = card;
let token = savedToken.get();
let player = "";

const fields = () => ({ token, name: playerName.get() || null, beats: true, legal: true });

/** Settles once the cookie has had its first chance to say who this is. */
export const restoring = ensureToken().catch(() => {});

async function identify() {
  await restoring;
  if (!token) await ensureToken();
  token ||= savedToken.get();
  return fields();
}

const invitedTo = location.pathname.startsWith("/r/") ? readCode(location.pathname) : null;
export const connection = new Connection(SOCKET_URL, identify, invitedTo);

/** This device was linked, removed or erased, and so is now somebody else. */
export const playerChanged = new Emitter();

connection.changed.on(() => {
  const before = player;
  player = connection.greeting?.player ?? "";
  if (player === before) return;
  writeCookie();
  if (before) playerChanged.emit();
});

/** For a device that has become another player: unless it was linked, it was removed or erased. */
export async function forgetNameIfNew() {
  const old = playerName.get();
  if (!old) return;
  const { devices, passkeys, recovery_code_at, games } = await connection.request("account", {});
  const isKnown = devices.length > 1 || passkeys.length || recovery_code_at || games;
  if (!isKnown && playerName.get() === old) playerName.set("");
}

// Tabs opened at once may each make a token. Storage keeps the last, and the others take it up.
savedToken.changed.on(() => {
  const kept = savedToken.get();
  if (token && kept && kept !== token) {
    token = kept;
    connection.restart();
  }
});

playerName.changed.on(() => {
  if (connection.status !== "online") return;
  connection.request("hello", fields());
  writeCookie();
});

/** Aborted once this tab is itself taking its profile off the device. */
export const leaving = new AbortController();
// Another tab has done so.
addEventListener("storage", () => profiles.get().includes(PROFILE) || location.reload(), {
  signal: leaving.signal,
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
