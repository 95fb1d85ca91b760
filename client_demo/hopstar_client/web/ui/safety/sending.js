import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { h } from "../dom.js";
import { explain } from "../refusals.js";

const SEND_MS = 10_000;
const TEXT_LENGTH = 1000;
const DETAIL_LENGTH = 400;
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** A box for the reporter's own words. @param {string} label @param {number} rows */
export function wordsField(label, rows) {
  const box = h("textarea", { class: "safety-words", rows, maxlength: TEXT_LENGTH });
  return { box, field: h("label", { class: "field" }, h("span", {}, label), box) };
}

/**
 * Send a report, with what the page knows of itself.
 * @param {{topic: string, text: string, room?: string, player?: string, line?: string}} report
 * @returns {Promise<string>} Why it did not arrive, or "" if it did.
 */
export async function sendReport(report) {
  const fields = {
    ...report,
    text: report.text.replace(UNPRINTABLE, " "),
    page: (location.pathname + location.hash).slice(0, DETAIL_LENGTH),
    browser: navigator.userAgent.slice(0, DETAIL_LENGTH),
    language: document.documentElement.lang,
    screen: `${innerWidth}x${innerHeight}`,
  };
  try {
    await connection.request("report", fields, AbortSignal.timeout(SEND_MS));
    return "";
  } catch (error) {
    const isRefused = error instanceof Refusal && error.failure.code !== "unavailable";
    return isRefused ? explain(error.failure) : t("safety.unsent");
  }
}
