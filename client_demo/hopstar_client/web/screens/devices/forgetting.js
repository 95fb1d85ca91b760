import { reloadAt } from "../../base/navigation.js";
import { chooseProfile, PROFILE, profiles } from "../../base/profiles.js";
import { clearProfile } from "../../base/storage.js";
import { identityOf, newToken, writeCookie } from "../../net/identity.js";

const SHARED = ["language", "theme", "sound", "profiles", "profile"];

/**
 * Remove all that this browser and its cookie keep of this tab's profile, and start again as the
 * next person, or else as a new one.
 * @param {string} news
 */
export async function forgetProfile(news) {
  const others = profiles.get().filter((id) => id !== PROFILE);
  clearProfile(PROFILE, SHARED);
  if (others.length) {
    profiles.set(others);
    chooseProfile(others[0]);
  } else {
    // Without a token, a cookie that could not be rewritten would bring the old one back.
    identityOf(PROFILE).token.set(newToken());
    identityOf(PROFILE).name.set("");
  }
  await Promise.all([writeCookie(), navigator.setAppBadge?.(0).catch(() => {})]);
  reloadAt("/", news);
}
