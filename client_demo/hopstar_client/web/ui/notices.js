import { h } from "./dom.js";

const TOAST_MS = 4000;
const MAX_TOASTS = 2;
const MAX_ANNOUNCEMENTS = 8;

/** Show a message for a moment. Screen readers read it too. @param {string} text */
export function toast(text) {
  const region = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  if (region.lastChild?.textContent === text) return;
  const message = addMessage(region, text, MAX_TOASTS);
  setTimeout(() => message.remove(), TOAST_MS);
}

export function clearToasts() {
  document.getElementById("toasts")?.replaceChildren();
}

/** Say something to screen readers alone. @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  addMessage(log, text, MAX_ANNOUNCEMENTS);
}

/** @param {HTMLElement} region @param {string} text @param {number} limit */
function addMessage(region, text, limit) {
  if (region.childElementCount >= limit) region.firstElementChild?.remove();
  return region.appendChild(h("p", {}, text));
}
