/** A tournament in words, for its page, its sheet and the projector alike. */
/** @import { Game } from "../../games/game.js" */
/** @import { Standing, Terms, TournamentTable } from "../../net/protocol.js" */
/** @import { Tournament } from "./tournament.js" */
import { hasString, t } from "../../base/i18n.js";
import { nameClock, readClock } from "../../base/time-text.js";
import { connection } from "../../net/session.js";

/** @param {string[]} names */
export const listOf = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

/** A newer server may have a word that has no string here, and then it stands as it is. @param {string} key */
const named = (key) => (hasString(key) ? t(key) : key.slice(key.lastIndexOf(".") + 1));

/** @param {Game} game @param {Pick<Terms, "options" | "system" | "table_size" | "clock" | "rated">} terms */
export function describeTerms(game, { options, system, table_size, clock, rated }) {
  const words = [
    t(`${game.id}.name`),
    game.nameRules(options),
    named(`tournament.system.${system}`),
    t("tournament.tables_of", { count: table_size }),
    nameClock(clock),
    ...(rated ? [t("plan.rated.true")] : []),
  ];
  // With `word-break: keep-all`, a line then breaks only between them.
  return [...new Set(words)].map((word) => word.replaceAll(" ", "\u00a0")).join("\u00a0· ");
}

/** How far it has come. @param {Tournament} tournament */
export function stage({ view, isArena }) {
  const { status, paused, round, rounds, ends_at } = view;
  if (status !== "playing") return t(`tournament.stage.${status}`);
  if (!isArena) return t("tournament.stage.round", { round, rounds: rounds ?? round });
  if (paused || !ends_at) return t("tournament.stage.paused");
  return t("tournament.stage.left", { time: readClock(Math.max(0, ends_at - connection.now())) });
}

/** What everybody is waiting for. @param {Tournament} tournament */
export function outlook({ view, entrants, tablesInPlay, isArena }) {
  const { status, paused, round, next_round_at, waiting_for } = view;
  if (status === "ended") return t("tournament.next.ended");
  if (status === "waiting") {
    const here = entrants.filter((entrant) => entrant.here).length;
    if (!entrants.length) return t("tournament.next.nobody");
    return t("tournament.next.here", { here, count: entrants.length });
  }
  if (paused) return t("tournament.next.paused");
  if (tablesInPlay.length) return t("tournament.next.playing", { count: tablesInPlay.length });
  if (waiting_for) return named(`tournament.next.waiting_for.${waiting_for}`);
  const count = Math.ceil(((next_round_at ?? 0) - connection.now()) / 1000);
  if (isArena || count <= 0) return t("tournament.next.pairing");
  return t("tournament.next.countdown", { round: round + 1, count });
}

/** Before any result, everybody would be first. @param {Tournament} tournament @param {Standing} standing */
export const rankOf = ({ view }, { rank }) => (view.standings[0].points ? String(rank) : "–");

/** A seat's result, or nothing while it has none. @param {TournamentTable} table @param {number} seat */
export function resultOf({ places, forfeits }, seat) {
  if (!places) return "";
  if (forfeits.includes(seat)) return t("place.forfeit");
  if (!forfeits.length && new Set(places).size === 1) return t("tournament.result.draw");
  if (places.length > 2) return t(`place.${places[seat]}`);
  return t(hasWon({ places, forfeits }, seat) ? "tournament.result.won" : "tournament.result.lost");
}

/** @param {Pick<TournamentTable, "places" | "forfeits">} table @param {number} seat */
export function hasWon({ places, forfeits }, seat) {
  if (!places || forfeits.includes(seat)) return false;
  return places.every(
    (place, other) => other === seat || forfeits.includes(other) || place > places[seat],
  );
}

/** How points are given, and then how ties are broken. @param {Terms} terms */
export function describeScoring({ points, bye_points, odd, system, tie_breaks }) {
  const [first, second, third] = points;
  const hasByes = odd === "bye" && system !== "arena";
  return {
    points: [
      t(`tournament.scoring.${points.length}`, { first, second, third }),
      hasByes && t("tournament.scoring.bye", { count: bye_points }),
      t("tournament.scoring.forfeit"),
    ].flatMap((line) => line || []),
    ties: tie_breaks.map((word) => ({
      name: named(`tournament.tie.${word}`),
      meaning: named(`tournament.tie_meaning.${word}`),
    })),
  };
}
