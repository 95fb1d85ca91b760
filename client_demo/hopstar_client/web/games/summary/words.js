/** A game in a few words, for the lists of a player's games. */
/** @import { GameSummary, Opponent, Seat } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { roughly } from "../../base/time-text.js";
import { hasCompany, isChallenge } from "../../net/game-list.js";
import { colorName } from "../../ui/colors.js";
import { cpuName, legible } from "../../ui/names.js";

/** @param {{player?: string}} somebody */
export const isErased = ({ player }) => Boolean(player?.startsWith("erased-"));

/** @param {Pick<Opponent, "player" | "name">} opponent */
export function opponentName({ player, name }) {
  if (player.startsWith("cpu:")) return cpuName(player.slice("cpu:".length));
  return isErased({ player }) ? t("summary.erased") : legible(name) || t("summary.nameless");
}

/** Whom it is against. @param {GameSummary} game @param {string} me @param {string[]} colors */
export function company(game, me, colors) {
  const { seats } = game;
  if (!hasCompany(game, me)) {
    const people = seats.filter(({ player }) => player).length;
    return t(`summary.${people > 1 ? "device" : seats.length > 1 ? "cpu" : "puzzle"}`);
  }
  /** @param {Seat} seat @param {number} at */
  const nameOf = (seat, at) =>
    isErased(seat) ? t("summary.erased") : legible(seat.name) || colorName(colors[at]);
  const names = seats.flatMap((seat, at) =>
    seat.player && seat.player !== me ? nameOf(seat, at) : [],
  );
  return names.length
    ? t("summary.with", { names: names.join(t("summary.comma")) })
    : t("summary.friends");
}

/**
 * Where the game stands, and the kind of news that this is.
 * @param {GameSummary} game @param {string} me
 * @returns {{text: string, kind: "due" | "win" | "ended" | "quiet"}}
 */
export function standing(game, me) {
  if (game.status === "ended") return result(game, me);
  if (isChallenge(game, me)) return { text: t("summary.challenge"), kind: "due" };
  if (game.status === "waiting") return { text: t("summary.waiting"), kind: "quiet" };
  if (!hasCompany(game, me))
    return { text: t("summary.move", { count: game.ply + 1 }), kind: "quiet" };
  return game.my_turn
    ? { text: t("summary.your_turn"), kind: "due" }
    : { text: t("summary.their_turn"), kind: "quiet" };
}

/** @param {GameSummary} game @param {string} me @returns {ReturnType<typeof standing>} */
function result({ seats, places, reason, ply }, me) {
  const mine = [...seats.keys()].filter((seat) => seats[seat].player === me);
  if (seats.length === 1 && reason === "finished") {
    return { text: t("summary.solved", { count: ply }), kind: "win" };
  }
  if (reason === "closed") return { text: t("summary.closed"), kind: "ended" };
  if (!places || mine.length !== 1 || seats.length === 1)
    return { text: t("summary.over"), kind: "ended" };
  if (seats[mine[0]].forfeited) return { text: t("summary.lost.forfeit"), kind: "ended" };
  const place = places[mine[0]];
  if (places.every((other) => other === 1)) return { text: t("summary.draw"), kind: "ended" };
  const kind = place === 1 ? "win" : "ended";
  if (seats.length > 2) return { text: t(`place.${place}`), kind };
  const how = reason === "forfeit" || reason === "adjudicated" ? `.${reason}` : "";
  return { text: t(`summary.${place === 1 ? "won" : "lost"}${how}`), kind };
}

/** The time that the seat to move has, if it is timed. @param {GameSummary} game @param {number} now */
export function timeLeft({ status, deadline }, now) {
  return status === "playing" && deadline
    ? t("summary.left", { time: roughly(deadline - now) })
    : "";
}
