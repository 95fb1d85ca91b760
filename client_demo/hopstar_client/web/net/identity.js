/**
 * Each profile's token and name. The server copies them into a cookie, which Safari keeps after it
 * has deleted a site's storage.
 */

import { latestProfile, MAX_PROFILES, PROFILE, profiles } from "../base/profiles.js";
import { Saved } from "../base/storage.js";
import { randomText } from "./connection.js";
import { NAME_LENGTH } from "./limits.js";

const COOKIE_MS = 5000;
const COOKIE_TRIES = 3;

/** Text as the server accepts it. @param {string} typed @param {number} length */
export function printable(typed, length) {
  const plain = typed.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "");
  return [...plain.trim()].slice(0, length).join("").trim();
}

/** @param {string} typed */
export const cleanName = (typed) => printable(typed, NAME_LENGTH);

export const newToken = () => randomText(24);

/** @param {unknown} token */
const isToken = (token) => typeof token === "string" && /^[!-~]{16,256}$/.test(token);

/** @typedef {{player?: string, name?: string}} Holder Whose card a profile signed in with. */

/** @param {Holder} holder */
const isHolder = ({ player }) => typeof player === "string";

/** @type {Map<string, {token: Saved<string>, name: Saved<string>, card: Saved<Holder>}>} */
const identities = new Map();

/** @param {string} profile */
export function identityOf(profile) {
  const identity = identities.get(profile) ?? {
    token: new Saved("token", "", isToken, profile),
    name: new Saved("name", "", (name) => name === cleanName(name), profile),
    card: new Saved("card", /** @type {Holder} */ ({}), isHolder, profile),
  };
  identities.set(profile, identity);
  return identity;
}

/** @param {string} token @param {string} name @returns {string} Its id. */
export function addProfile(token, name) {
  const id = randomText(4);
  identityOf(id).token.set(token);
  identityOf(id).name.set(cleanName(name));
  profiles.set([...profiles.get(), id]);
  return id;
}

let failures = 0;

/**
 * Give this tab's profile a token if it has none: the cookie's, or else a new one. It rejects the
 * first few times that the cookie cannot be read, since a new token would soon replace it.
 */
export async function ensureToken() {
  const { token, name } = identityOf(PROFILE);
  if (token.get()) return;
  const copies = await readCookie().catch((error) => {
    if (++failures < COOKIE_TRIES) throw error;
    return [];
  });
  // Another tab may have been quicker.
  if (token.get()) return;
  const held = profiles.get().map((id) => identityOf(id).token.get());
  const [own, ...others] = copies.filter((copy) => !held.includes(copy.token));
  token.set(own?.token ?? newToken());
  if (own?.name) name.set(cleanName(own.name));
  for (const other of others) addProfile(other.token, other.name ?? "");
}

/** @returns {Promise<{token: string, name: string | null}[]>} */
async function readCookie() {
  const response = await fetch("/session", { signal: AbortSignal.timeout(COOKIE_MS) });
  /** @type {{token: string, name: string | null}[]} */
  const copies = (await response.json()).profiles;
  return copies.filter(({ token }) => isToken(token));
}

let writing = Promise.resolve();

/**
 * Renew the cookie from what is saved. If that fails, the next visit does it. Writes take turns,
 * or a slow one would undo a later one.
 */
export function writeCookie() {
  writing = writing.then(sendCookie);
  return writing;
}

async function sendCookie() {
  const copies = [...new Set([latestProfile(), ...profiles.get()])]
    .map(identityOf)
    .map(({ token, name }) => ({ token: token.get(), name: name.get() }))
    .filter(({ token }) => token);
  // Storage was cleared under an open page, which is just what the cookie is for.
  if (!copies.length) return;
  await fetch("/session", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ profiles: copies.slice(0, MAX_PROFILES) }),
    signal: AbortSignal.timeout(COOKIE_MS),
  }).catch(() => {});
}
