/** @import { Failure } from "../../net/protocol.js" */

import { hasString, t } from "../../base/i18n.js";
import { GAME_IDS, loadGame } from "../../games/registry.js";
import { toPlainBase64 } from "../../net/base64.js";
import { Refusal } from "../../net/connection.js";
import { readRecord } from "../../replay/record-timeline.js";
import { explain } from "../../ui/refusals.js";

// In base64, and with its envelope, this is just within the protocol's 64 KiB for a message.
const MAX_BYTES = 48_000;
const MAX_MOVE_CHARS = 40;

/** A record that cannot be opened. Its message is in the person's language. */
export class Unreadable extends Error {
  /** @param {string} message @param {number} [line] */
  constructor(message, line) {
    super(message);
    this.line = line;
  }
}

/** A file's bytes in base64. The server works out their encoding. @param {Blob} file */
export async function encode(file) {
  if (file.size > MAX_BYTES) {
    const sizes = { size: Math.ceil(file.size / 1000).toLocaleString(), most: MAX_BYTES / 1000 };
    throw new Unreadable(t("import.too_large", sizes));
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Unreadable(t("import.no_file"));
  });
  if (!file.size) throw new Unreadable(t("import.empty"));
  return toPlainBase64(bytes);
}

/** Throw `Unreadable` unless this is a record. @param {string} data @param {AbortSignal} signal */
export async function checkRecord(data, signal) {
  try {
    await readRecord(data, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Unreadable(await describe(error.failure), error.failure.line);
  }
}

/** @param {Failure} failure */
async function describe(failure) {
  const { code, reason, line, move } = failure;
  if (code !== "bad_record") return explain(failure);
  const isOwn = hasString(`import.why.${reason}`);
  const why = isOwn ? t(`import.why.${reason}`) : await whyIllegal(failure);
  if (!line) return why;
  if (!move) return t("import.at_line", { line, why });
  return t("import.at_move", { line, move: move.slice(0, MAX_MOVE_CHARS), why });
}

/** Each game has its own words for a refused move. @param {Failure} failure */
async function whyIllegal({ reason, game }) {
  if (game && GAME_IDS.includes(game)) await Promise.allSettled([loadGame(game)]);
  return explain({ code: "illegal_move", reason, message: "" }, game);
}
