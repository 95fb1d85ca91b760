/** The people who share this browser. Each has their own token, name, games and choices. */
import { Saved } from "./storage.js";

export const MAX_PROFILES = 8;
const TAB_KEY = "hopstar.v1.tab";

/** @param {unknown} id */
const isId = (id) => typeof id === "string" && /^[0-9a-f]{0,16}$/.test(id);

/** Their ids, in the order in which they were added. */
export const profiles = new Saved(
  "profiles",
  [""],
  (ids) => Array.isArray(ids) && ids.length > 0 && ids.every(isId),
);

const chosen = new Saved("profile", "", isId);

/** The profile that was chosen last, in any tab. A new tab begins with it. */
export const latestProfile = () =>
  profiles.get().find((id) => id === chosen.get()) ?? profiles.get()[0];

/** This tab's, until the page is loaded again. No choice in another tab takes a seat from it. */
export const PROFILE = profiles.get().find((id) => id === tabsProfile()) ?? latestProfile();
keepForTab(PROFILE);

/** It takes effect when the page is next loaded. @param {string} id */
export function chooseProfile(id) {
  chosen.set(id);
  keepForTab(id);
}

function tabsProfile() {
  try {
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

/** @param {string} id */
function keepForTab(id) {
  try {
    sessionStorage.setItem(TAB_KEY, id);
  } catch {
    // The tab then follows the last choice.
  }
}
