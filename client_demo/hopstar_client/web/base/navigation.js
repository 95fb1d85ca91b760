import { Emitter } from "./emitter.js";

/**
 * @typedef {object} ScreenContext
 * @property {HTMLElement} root Where the screen draws itself.
 * @property {(string | undefined)[]} params The groups of the route's pattern.
 * @property {AbortSignal} signal Aborted when the person leaves the screen.
 */

let title = "";
let flag = "";

/** The address changed. */
export const navigated = new Emitter();

/** @param {string} address */
export function navigate(address) {
  // The rest of the state goes along, as it holds the saved data of a browser without storage.
  history.pushState({ ...history.state, draft: undefined }, "", address);
  navigated.emit();
}

/**
 * Load the page again, as it must be for another profile.
 * @param {string} [address] @param {string} [news] Told once it has loaded.
 */
export function reloadAt(address, news) {
  history.replaceState({ ...history.state, draft: undefined, news }, "", address);
  // A reload keeps the scroll, which on another screen means nothing.
  if (address) scrollTo(0, 0);
  location.reload();
}

/** What the screen gave `keepDraft` on this visit, if anything. @returns {any} */
export const keptDraft = () => history.state?.draft;

/**
 * Keep a screen's state in its history entry. It outlasts a reload, a change of language and Back,
 * and reaches no other tab and no later visit.
 * @param {unknown} draft @param {string} [address] To replace the entry's.
 */
export function keepDraft(draft, address) {
  try {
    history.replaceState({ ...history.state, draft }, "", address);
  } catch {
    // Safari refuses a burst of these.
  }
}

/** @param {string} [screen] What the tab's title says before the product's name. */
export function setTitle(screen = "") {
  title = screen;
  document.title = [flag, title, "Hopstar"].filter(Boolean).join(" · ");
}

/** Put something that waits for the person before any screen's title. @param {string} news */
export function flagTitle(news) {
  flag = news && `● ${news}`;
  setTitle(title);
}

addEventListener("popstate", () => navigated.emit());

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.origin !== location.origin || link.target || link.download) return;
  event.preventDefault();
  navigate(link.href);
});
