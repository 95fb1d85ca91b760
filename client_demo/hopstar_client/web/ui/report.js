/** @import { Room } from "../net/protocol.js" */

import { loadBundle, t } from "../base/i18n.js";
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

/** The form is fetched on demand. Copying is here, as it is needed when nothing can be fetched. */
export async function openReport() {
  const room = roomInView();
  const fetchForm = () => Promise.all([import("./safety/problem.js"), loadBundle("ui/safety")]);
  const form = connection.status === "online" && (await fetchForm().catch(() => null));
  if (form) form[0].reportProblem(room?.room, (text) => offerToCopy(room, text));
  else await offerToCopy(room, "");
}

/** @param {Room | null} room @param {string} text */
async function offerToCopy(room, text) {
  const report = `${text}\n\n${await writeReport(room)}`.trimStart();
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

/** @param {Room | null} room */
async function writeReport(room) {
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
