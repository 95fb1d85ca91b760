/**
 * Keeps the player's standing up to date: from a game that has just ended here, which needs no
 * archive, and from the archive's list, which has those played on other devices.
 * @import { GameSummary, GamesOk, Room } from "../../net/protocol.js"
 * @import { Standing } from "../../net/my-games.js"
 * @import { Game } from "../game.js"
 */
import { me, standings } from "../../net/my-games.js";
import { connection } from "../../net/session.js";
import { after, beginAt, resultOf } from "./staircase.js";

/** Older games would not change where the steps lead. */
const MOST_PAGES = 3;

/** @param {Game} game */
const standingIn = ({ id, firstRank = "" }) => standings.get()[id] ?? beginAt(firstRank);

/** @param {Game} game @param {Standing} standing */
const keep = ({ id }, standing) => standings.set({ ...standings.get(), [id]: standing });

/** @param {Game} game @param {Room} room It has ended this moment. */
export function noteEnding(game, room) {
  return count(game, [{ ...room, unrated: room.settings.unrated, updated_at: connection.now() }]);
}

/**
 * It rejects while there is no archive.
 * @param {Game} game @param {AbortSignal} signal
 * @param {GamesOk} [first] The first page of this game's ended games, if it is at hand.
 */
export async function catchUp(game, signal, first) {
  /** @param {string | null} before */
  const read = (before) =>
    connection.request("games", { game: game.id, status: "ended", before }, signal);
  const pages = [first ?? (await read(null))];
  while (pages.length < MOST_PAGES) {
    const { games, next } = pages[pages.length - 1];
    if (!next || games.some(({ updated_at }) => updated_at <= standingIn(game).at)) break;
    pages.push(await read(next));
  }
  const games = pages.flatMap((page) => page.games);
  if (games.some(({ rated }) => rated)) await noteRating(game, signal);
  await count(game, games.reverse());
}

/** Until a game against a CPU has counted, the rating is the best guess. @param {Game} game @param {AbortSignal} signal */
async function noteRating(game, signal) {
  const { ratings } = await connection.request("ratings", {}, signal);
  const { rank: own, provisional } = ratings.find((rating) => rating.game === game.id) ?? {};
  const standing = standingIn(game);
  if (!own || (own === standing.own && provisional === standing.provisional)) return;
  keep(game, { ...standing, own, provisional, rank: standing.run ? standing.rank : own });
}

/**
 * @param {Game} game
 * @param {Pick<GameSummary, "seats" | "places" | "ply" | "unrated" | "updated_at">[]} games Oldest first.
 */
async function count(game, games) {
  const ladder = await game.loadLadder?.();
  let standing = standingIn(game);
  const unseen = games.filter(({ updated_at }) => updated_at > standing.at);
  if (!ladder || !unseen.length) return;
  for (const one of unseen) {
    const result = resultOf(one, me());
    // Whoever began as a newcomer did so on every device, whatever their rating is by now.
    if (!standing.run && result && result.level === game.firstRank) {
      standing = { ...standing, rank: result.level };
    }
    standing = { ...(result ? after(standing, result, ladder) : standing), at: one.updated_at };
  }
  keep(game, standing);
}
