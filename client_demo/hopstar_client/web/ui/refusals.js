/** @import { Failure } from "../net/protocol.js" */

import { hasString, t } from "../base/i18n.js";
import { Refusal } from "../net/connection.js";
import { toast } from "./notices.js";

/**
 * A refusal in the person's language, using the most specific string there is.
 * @param {Failure} failure
 * @param {string} [game] Whose reasons an illegal move has.
 */
export function explain({ code, reason, message, retry_after_ms = 0 }, game) {
  const keys = [`${game}.illegal.${reason}`, `refusal.${reason}`, `refusal.${code}`];
  const count = Math.ceil(retry_after_ms / 1000);
  const wait =
    count < 100
      ? t("time.seconds", { count })
      : t("time.minutes", { count: Math.ceil(count / 60) });
  return t(keys.find(hasString) ?? "refusal.other", { message, wait });
}

/**
 * Run background work. A refusal is shown in a toast, and an abort is ignored.
 * @param {Promise<unknown>} work
 */
export async function attempt(work) {
  try {
    await work;
  } catch (error) {
    if (error instanceof Refusal) toast(explain(error.failure));
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

/**
 * A listener for a button that asks the server for something. Taps while it waits do nothing.
 * @param {() => Promise<unknown>} action
 */
export function busyWith(action) {
  return async (/** @type {Event} */ event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    await attempt(action()).finally(() => button.removeAttribute("aria-busy"));
  };
}
