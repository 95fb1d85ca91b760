import { h } from "./dom.js";

const TOAST_MS = 4000;
const MOST_TOASTS = 2;
const MOST_ANNOUNCEMENTS = 8;

/** Show a line for a moment. Screen readers read it too. @param {string} text */
export function toast(text) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  if (shelf.lastChild?.textContent === text) return;
  const line = addLine(shelf, text, MOST_TOASTS);
  setTimeout(() => line.remove(), TOAST_MS);
}

export function clearToasts() {
  document.getElementById("toasts")?.replaceChildren();
}

/** Say something to screen readers alone. @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  addLine(log, text, MOST_ANNOUNCEMENTS);
}

/** @param {HTMLElement} region @param {string} text @param {number} most */
function addLine(region, text, most) {
  if (region.childElementCount >= most) region.firstElementChild?.remove();
  return region.appendChild(h("p", {}, text));
}
