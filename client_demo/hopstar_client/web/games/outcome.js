/** How a game ended, in words, for the table and the replay alike. */
import { hasString, t } from "../base/i18n.js";

/**
 * @typedef {object} Outcome
 * @property {string} game Its id.
 * @property {number[]} places
 * @property {string | null} reason
 * @property {number} ply
 * @property {number[]} resigned The seats that are known to have resigned or run out of time.
 * @property {number[]} [forfeited] Those that score nothing in their tournament, whatever their place.
 * @property {number | undefined} you The viewer's seat, if they have exactly one.
 * @property {(seat: number) => string} nameOf
 */

/** @param {string | null} reason */
export const isForfeit = (reason) => ["resigned", "timeout", "forfeit"].includes(reason ?? "");

/** Nobody wins a draw, or a puzzle that is not solved. @param {Outcome} outcome */
export function winners({ places, reason }) {
  const first = [...places.keys()].filter((seat) => places[seat] === 1);
  if (places.length === 1) return reason === "finished" ? first : [];
  return first.length === places.length ? [] : first;
}

/**
 * The headline, told from the viewer's own place.
 * @param {Outcome} outcome @param {"result" | "replay"} voice The prefix of its strings.
 */
export function verdict(outcome, voice) {
  const { places, ply, forfeited = [], you, nameOf } = outcome;
  const won = winners(outcome);
  if (places.length === 1) return t(`${voice}.${won.length ? "solved" : "over"}`, { count: ply });
  const isDrawn = places.includes(1) && !forfeited.length;
  if (!won.length) return t(`${voice}.${isDrawn ? "draw" : "over"}`);
  if (you !== undefined && !forfeited.includes(you) && (places.length > 2 || won.includes(you))) {
    const place = t(`place.${places[you]}`);
    const isShared = places.some((other, seat) => seat !== you && other === places[you]);
    if (isShared) return t(`${voice}.you_share`, { place });
    return t(`${voice}.${won.includes(you) ? "you_win" : "you_came"}`, { place });
  }
  if (won.length === 1) return t(`${voice}.wins`, { name: nameOf(won[0]) });
  const names = new Intl.ListFormat(document.documentElement.lang).format(won.map(nameOf));
  return t(`${voice}.share`, { names });
}

/** Why it ended, or nothing for a reason that is newer than this client. @param {Outcome} outcome */
export function cause(outcome) {
  const { places, reason } = outcome;
  const isDrawnOnTime = reason === "timeout" && places.join() === "1,1";
  return isDrawnOnTime ? t("result.timeout.draw", { cause: ending(outcome) }) : ending(outcome);
}

/** @param {Outcome} outcome */
function ending(outcome) {
  const { game, places, reason, ply, resigned, forfeited = [], you, nameOf } = outcome;
  // Resigned seats take places from last upwards, so the latest to resign has the best place.
  const [out] = [...resigned].sort((a, b) => places[a] - places[b]);
  if (reason === "forfeit" && !winners(outcome).length) return t("result.forfeit.all");
  if (you !== undefined && forfeited.includes(you)) return t("result.forfeit.you");
  if (out !== undefined && isForfeit(reason)) {
    return t(`result.${reason}.${out === you ? "you" : "named"}`, { name: nameOf(out) });
  }
  const key = [`${game}.ended.${reason}`, `result.${reason}`].find(hasString);
  return key ? t(key, { count: ply }) : "";
}
