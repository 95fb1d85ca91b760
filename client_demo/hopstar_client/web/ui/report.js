/** @import { Room } from "../net/protocol.js" */

import { t } from "../base/i18n.js";
import { connection } from "../net/session.js";
import { copyText } from "./clipboard.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const EXPORT_MS = 2000;

/** @type {() => Room | null} */
let roomInView = () => null;

/**
 * Put a room's game in any report, until `signal`.
 * @param {() => Room} room @param {AbortSignal} signal
 */
export function reportOn(room, signal) {
  roomInView = room;
  signal.addEventListener("abort", () => {
    roomInView = () => null;
  });
}

export async function openReport() {
  const report = await writeReport();
  const outcome = h("p", { role: "status", class: "note" });
  const copy = async () => {
    outcome.textContent = t((await copyText(report)) ? "report.copied" : "app.copy_failed");
  };
  openDialog(
    t("report.title"),
    h("p", {}, t("report.how")),
    h("textarea", { readonly: true, rows: 8, "aria-label": t("report.title") }, report),
    outcome,
    h("button", { class: "button primary", onclick: copy }, t("app.copy")),
  );
  // Safari copies only straight after a tap, and the report took a request to write.
  if (await copyText(report)) outcome.textContent = t("report.copied");
}

async function writeReport() {
  const room = roomInView();
  return [
    `Hopstar ${connection.greeting?.version ?? "(not connected)"}`,
    navigator.userAgent,
    `${innerWidth}x${innerHeight}, ${document.documentElement.lang}, ${connection.status}`,
    new Date().toISOString(),
    ...(room ? ["", await recordOf(room)] : []),
  ].join("\n");
}

/** @param {Room} room */
async function recordOf({ room, game, options, start, moves }) {
  try {
    return (await connection.request("export", { room }, AbortSignal.timeout(EXPORT_MS))).record;
  } catch {
    // A report must work even when the server does not answer.
    return JSON.stringify({ game, options, start, moves });
  }
}
