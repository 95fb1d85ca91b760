/** Taking a person off this browser. */
import { gamesDatabase } from "../base/databases.js";
import { reloadAt } from "../base/navigation.js";
import { notified } from "../base/preferences.js";
import { chooseProfile, PROFILE, profiles } from "../base/profiles.js";
import { clearProfile } from "../base/storage.js";
import { addProfile, identityOf, newToken, writeCookie } from "./identity.js";
import { turnOff } from "./push.js";
import { leaving } from "./session.js";

const SHARED = ["language", "theme", "sound", "profiles", "profile", "downloaded"];

/** @param {string} id */
function clear(id) {
  clearProfile(id, SHARED);
  try {
    indexedDB.deleteDatabase(gamesDatabase(id));
  } catch {
    // Storage is disabled, so there are none.
  }
}

/** Remove all that this browser keeps of a profile, which is not its last. @param {string} id */
export function dropProfile(id) {
  clear(id);
  profiles.set(profiles.get().filter((other) => other !== id));
}

export async function stopNotices() {
  if (notified.get().on) await turnOff();
}

/**
 * Remove all that this browser and its cookie keep of this tab's profile, and start again as the
 * next person, or else as a new one. Nobody is made a child with a card unasked.
 * @param {string} [news] @param {string} [address]
 */
export async function forgetProfile(news, address = "/") {
  leaving.abort();
  const others = profiles.get().filter((id) => id !== PROFILE);
  if (others.length) {
    dropProfile(PROFILE);
    const next = others.find((id) => !identityOf(id).card.get().player);
    chooseProfile(next ?? addProfile(newToken(), ""));
  } else {
    clear(PROFILE);
    // Without a token, a cookie that could not be rewritten would bring the old one back.
    identityOf(PROFILE).token.set(newToken());
    identityOf(PROFILE).name.set("");
  }
  await Promise.all([writeCookie(), navigator.setAppBadge?.(0).catch(() => {})]);
  reloadAt(address, news);
}
