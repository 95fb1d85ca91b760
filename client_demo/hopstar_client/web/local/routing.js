/** Who answers each request, in a browser that has the download: the server or the worker. */
/** @import { Replies } from "../net/protocol.js" */

import { t } from "../base/i18n.js";
import { loadGame } from "../games/registry.js";
import { toPlainBase64 } from "../net/base64.js";
import { Refusal } from "../net/connection.js";
import { isLocal } from "../net/room.js";
import { connection } from "../net/session.js";
import { levelName } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { recallBoard, rememberBoard } from "./boards.js";
import { LocalConnection } from "./connection.js";
import { curtain } from "./curtain.js";
import { isOffline, networkChanged } from "./network.js";
import { isPrivate, localPlan } from "./plans.js";

/** Those with no room that the worker can answer. */
const ROOMLESS = ["preview", "import", "puzzle", "puzzle_try", "races"];

export const worker = new LocalConnection();

const needsNetwork = () =>
  new Refusal({ code: "unavailable", reason: "needs_network", message: "" });

/**
 * @template {keyof Replies} Type
 * @param {Type} type @param {any} fields @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function route(type, fields, signal) {
  if (isLocal(fields.room)) return aboutLocalRoom(type, fields, signal);
  // A server's table goes on trying, under the banner that says so.
  if (fields.room && type !== "put_away") return connection.ask(type, fields, signal);
  return type === "preview" ? preview(fields, signal) : whoeverCan(type, fields, signal);
}

/** @param {keyof Replies} type @param {any} fields @param {AbortSignal} [signal] */
async function aboutLocalRoom(type, fields, signal) {
  if (type === "put_away") return {};
  if (type !== "review") return worker.request(type, fields, signal);
  if (isOffline()) throw needsNetwork();
  const { record } = await worker.request("export", { room: fields.room }, signal);
  const data = toPlainBase64(new TextEncoder().encode(record));
  return whoeverCan("review_record", { data, progress: fields.progress }, signal);
}

/** @param {any} variation @param {AbortSignal} [signal] */
async function preview(variation, signal) {
  const kept = connection.status !== "online" && !worker.isUp && (await recallBoard(variation));
  signal?.throwIfAborted();
  if (kept) return kept;
  const reply = await whoeverCan("preview", variation, signal);
  if (!variation.position && !variation.moves) rememberBoard(variation, reply);
  return reply;
}

/** @param {keyof Replies} type @param {any} fields @param {AbortSignal} [signal] @returns {Promise<any>} */
async function whoeverCan(type, fields, signal) {
  if (!isOffline()) {
    signal?.throwIfAborted();
    const asking = new AbortController();
    signal?.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    networkChanged.on(() => asking.abort(), asking.signal);
    try {
      return await connection.ask(type, fields, asking.signal);
    } catch (error) {
      if (error instanceof Refusal || !isOffline()) throw error;
      signal?.throwIfAborted();
    } finally {
      asking.abort();
    }
  }
  if (ROOMLESS.includes(type)) return worker.request(type, fields, signal);
  if (type !== "create" || !isPrivate(fields)) throw needsNetwork();
  const { reply, changes } = await createLocally(fields, signal);
  for (const change of changes) toast(change);
  return reply;
}

/**
 * `changes` say how the table differs from the one that was wanted.
 * @param {any} wanted The fields of `create`. @param {AbortSignal} [signal]
 * @param {import("./curtain.js").Board} [board] What to show meanwhile, if not the usual start.
 */
export async function createLocally(wanted, signal, board) {
  const game = await loadGame(wanted.game);
  const plan = await localPlan(game, wanted);
  const cover = worker.isUp ? null : await curtain(game, plan, board);
  if (cover) document.querySelector("main")?.append(cover);
  try {
    const reply = await worker.request("create", { ...plan, club: undefined }, signal);
    const lowered = plan.seats.find((/** @type {string} */ seat) => !wanted.seats.includes(seat));
    const changes = wanted.rated ? [t("local.unrated")] : [];
    if (lowered) changes.unshift(t("local.lowered", { level: levelName(lowered.slice(4)) }));
    return { reply, changes };
  } catch (error) {
    cover?.remove();
    throw error;
  }
}
