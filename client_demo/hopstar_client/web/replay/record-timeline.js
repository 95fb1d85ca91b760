/** @import { Frame, RecordOk } from "../net/protocol.js" */

import { hasString, t } from "../base/i18n.js";
import { isForfeit } from "../games/outcome.js";
import { preview } from "../games/preview.js";
import { loadGame } from "../games/registry.js";
import { connection, playerName } from "../net/session.js";
import { COLORS } from "../ui/colors.js";
import { h } from "../ui/dom.js";
import { errorPage } from "../ui/error-page.js";
import { cpuName, RANK } from "../ui/names.js";
import { Timeline } from "./timeline.js";

/** @type {{data: string, record: RecordOk} | null} */
let latest = null;

/**
 * Import a record. The last result is cached, as an import is slow.
 * @param {string} data Its file's bytes, in base64. @param {AbortSignal} signal
 */
export async function readRecord(data, signal) {
  if (latest?.data !== data) {
    latest = { data, record: await connection.request("import", { data }, signal) };
  }
  return latest.record;
}

/**
 * The record that this tab has opened. It is in the tab's history entry, so that it outlasts a
 * reload and is stored nowhere else.
 * @param {HTMLElement} root Shows an error if there is none. @param {AbortSignal} signal
 */
export async function openRecord(root, signal) {
  const data = history.state?.record;
  if (typeof data !== "string") {
    const link = h("a", { class: "button primary", href: "/#/record" }, t("replay.open_record"));
    root.append(errorPage(t("replay.no_record"), link));
    return null;
  }
  const {
    game: id,
    options,
    players,
    colors,
    frames,
    places,
    reason,
    record,
  } = await readRecord(data, signal);
  const [game, { layout }] = await Promise.all([loadGame(id), preview(id, { options }, signal)]);
  const usable = new Set(colors.filter((color) => COLORS.includes(color)));
  const paints = usable.size === players.length ? colors : COLORS.slice(0, players.length);
  const levels = players.map(levelIn);
  const ownName = playerName.get();
  const resigned = whoResigned(frames, places, reason);
  const timeline = Object.assign(new Timeline(game, options, layout, paints), {
    frames,
    players: players.map((name, seat) => (levels[seat] ? cpuName(levels[seat]) : name)),
    levels,
    namesakes: [...players.keys()].filter((seat) => ownName && players[seat] === ownName),
    places,
    reason,
    resigned,
    timedOut: reason === "timeout" ? resigned : [],
  });
  return { data, text: record, timeline };
}

/**
 * A record does not say who resigned, but often only one seat can have.
 * @param {Frame[]} frames @param {number[] | null} places @param {string | null} reason
 */
function whoResigned(frames, places, reason) {
  if (!isForfeit(reason)) return [];
  if (places?.length === 2 && places.includes(2)) return [places.indexOf(2)];
  const { turn, finished } = frames[frames.length - 1];
  // Only the clock of the seat to move runs.
  return turn !== null && (reason === "timeout" || finished.length === 1) ? [turn] : [];
}

/** Records name CPUs in English, with their level. @param {string} name */
function levelIn(name) {
  const level = /^CPU \((\w+)\)$/.exec(name)?.[1];
  return hasString(`level.${level}`) || RANK.test(level ?? "") ? level : undefined;
}
