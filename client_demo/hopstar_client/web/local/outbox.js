/** What the server is told once it is back: the games that ended here, and those that went on here. */
/** @import { Note, Shown } from "./shelf.js" */
import { Emitter } from "../base/emitter.js";
import { t } from "../base/i18n.js";
import { Refusal } from "../net/connection.js";
import { dismiss } from "../net/my-games.js";
import { connection } from "../net/session.js";
import { toast } from "../ui/notices.js";
import { LocalConnection } from "./connection.js";
import { DATABASE, shelf } from "./logs.js";
import { worker } from "./routing.js";

/** So many games that the server has stay here too, to be replayed with no network. */
const KEPT = 20;

/** Some games have joined the history. */
export const uploaded = new Emitter();

/** Whether the same request could be taken another day. @param {Refusal} refusal */
const mayPass = ({ failure: { code, reason = "" } }) =>
  ["unavailable", "rate_limited", "internal"].includes(code) ||
  ["banned", "invitation_only"].includes(reason);

/** Tabs take turns. Whatever fails is tried again on the next connection. */
export async function sendAll() {
  if (connection.status !== "online") return;
  // Python is big, so unless a table has it running, it lasts only as long as this.
  const spare = new LocalConnection();
  let count = 0;
  try {
    await navigator.locks.request(`${DATABASE}.outbox`, async () => {
      const rooms = (await shelf.rooms()).sort((a, b) => b.shown_at - a.shown_at);
      for (const room of rooms) await discardOriginal(room.room);
      for (const room of rooms) if (await upload(room, worker.isUp ? worker : spare)) count++;
      const notes = await Promise.all(rooms.map(({ room }) => shelf.note(room)));
      const sent = rooms.filter((_, index) => notes[index].sent);
      for (const { room } of sent.slice(KEPT)) await shelf.remove(room);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) console.warn(error);
  } finally {
    spare.stop();
  }
  if (!count) return;
  toast(t("local.sent", { count }));
  uploaded.emit();
}

/** If the original has been played on elsewhere meanwhile, both games stay. @param {string} code */
async function discardOriginal(code) {
  const { discard, ...rest } = await shelf.note(code);
  if (!discard) return;
  try {
    await connection.ask("discard", discard);
    dismiss(discard.room);
  } catch (error) {
    if (!(error instanceof Refusal) || mayPass(error)) throw error;
  }
  await shelf.setNote(code, rest);
}

/** Whether the game has just joined the history. @param {Shown} room @param {LocalConnection} python */
async function upload({ room: code, status }, python) {
  const note = await shelf.note(code);
  if (status !== "ended" || note.sent || note.refused) return false;
  const fields = note.upload ?? (await describe(code, python));
  /** @type {Note} */
  let outcome = { refused: "no_people" };
  try {
    if (fields) outcome = { sent: (await connection.ask("upload", fields)).room };
  } catch (error) {
    if (!(error instanceof Refusal) || mayPass(error)) throw error;
    outcome = { refused: error.failure.reason ?? error.failure.code };
  }
  await shelf.setNote(code, outcome);
  return Boolean(outcome.sent);
}

/** Keep the fields, so that trying again needs no Python. @param {string} code @param {LocalConnection} python */
async function describe(code, python) {
  const upload = await python.describe(code);
  if (upload) await shelf.setNote(code, { upload });
  return upload;
}
