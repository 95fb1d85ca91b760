/**
 * The operator's routes, and the shapes of `archive/operator_rows.py`.
 * @import { ChatLine, Seat } from "../../net/protocol.js"
 * @typedef {{player: string, name: string | null}} Party
 * @typedef {{room: string, game: string, status: string, ply: number, position: string,
 *   public: boolean, club: string | null, seats: Seat[], chat: ChatLine[]}} Scene
 * @typedef {{topic: string, version: string, reporter: Party | null, subject: Party | null,
 *   scene: Scene | null, line: string | null, text?: string, page?: string, browser?: string,
 *   language?: string, screen?: string}} Account
 * @typedef {{report: string, number: number, made_at: number, dealt_at: number | null,
 *   account: Account}} Filed
 * @typedef {Party & {rooms: number, seen_at: number, reporters: number, banned: boolean}} Found
 * @typedef {Party & {reason: string | null, until: number | null, network: boolean,
 *   networks: number}} Banned
 * @typedef {{code: string, label: string, places: number, used: number}} Invitation
 * @typedef {{done_at: number, via: string, action: string, subject: string | null,
 *   note: string | null, facts: Record<string, any>}} Deed
 */
import { Emitter } from "../../base/emitter.js";
import { Refusal } from "../../net/connection.js";

const ANSWER_MS = 15_000;

export class Desk {
  /** The secret has been replaced, or was never right. */
  refused = new Emitter();
  /** The operator has done something that the counts may show. */
  changed = new Emitter();
  #secret;

  /** @param {string} secret */
  constructor(secret) {
    this.#secret = secret;
  }

  /** @param {string} route @param {object} [fields] @returns {Promise<any>} */
  async ask(route, fields = {}) {
    const { isOk, body } = await this.#post(route, fields).catch(() => {
      throw new Refusal({ code: "unavailable", reason: "unanswered", message: "No answer." });
    });
    if (isOk) return body;
    if (body.reason === "bad_secret") this.refused.emit();
    // The usual words for these promise that the request is being tried again.
    const isPassing = body.code === "unavailable" || body.code === "rate_limited";
    throw new Refusal(
      isPassing && body.reason !== "no_archive" ? { ...body, reason: "unanswered" } : body,
    );
  }

  /** @param {string} route @param {object} fields */
  async #post(route, fields) {
    const response = await fetch(`/operator/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${this.#secret}`, "Content-Type": "application/json" },
      body: JSON.stringify(fields),
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return { isOk: response.ok, body: await response.json() };
  }
}
