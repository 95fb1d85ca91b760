/** @import { GameSummary } from "../../net/protocol.js" */
/** @import { Club } from "./club.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { playTune } from "../../base/sound.js";
import { fitChoices, planTable, savedChoices, startGame } from "../../games/choices.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { access } from "../../net/access.js";
import { isChallenge } from "../../net/game-list.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { gameName, sitsAt } from "./games.js";
import { action, section } from "./parts.js";

/**
 * A game of two, now, with the rules last chosen for friends. If either has already asked the
 * other, that is the game.
 * @param {Club} club @param {string} player
 */
export async function challenge(club, player) {
  /** @param {string} from @param {string} to */
  const asked = (from, to) =>
    club.view.tables.find((table) => isChallenge(table, to) && sitsAt(table, from));
  const waiting = asked(player, club.me) ?? asked(club.me, player);
  if (waiting) return sitDown(club, waiting.room);
  const game = await loadGame(FRONT_GAME);
  const wanted = { ...savedChoices(game, "friends"), players: 2, pace: "live", first: "random" };
  const plan = planTable(game, fitChoices(game, wanted));
  const seats = plan.seats.map((seat) => (seat === "open" ? `player:${player}` : seat));
  await startGame({ ...plan, seats, club: club.code, chat: undefined }, club.signal);
}

/** @param {Club} club @param {string} room */
async function sitDown(club, room) {
  await connection.request("join", { room }, club.signal);
  navigate(`/r/${room}`);
}

/** Those that wait for this member. @param {Club} club */
export function challenges(club) {
  const heard = new Set();
  /** @param {GameSummary} table */
  const isWelcome = (table) =>
    isChallenge(table, club.me) && !access().blocked.some((other) => sitsAt(table, other));
  /** @param {GameSummary} table */
  const card = ({ room, game, seats }) => {
    const asking = seats.filter(({ kind }) => kind === "person");
    const name = asking.map(({ player }) => club.nameOf(player)).join(t("summary.comma"));
    const words = t("club.challenged", { name });
    if (!heard.has(room)) {
      heard.add(room);
      announce(words);
      playTune("turn");
    }
    const decline = () => club.change("leave", { room });
    return section(
      words,
      h("p", {}, gameName(game)),
      h(
        "div",
        { class: "row" },
        action(null, t("club.challenged.no"), decline),
        action("play", t("club.challenged.yes"), () => sitDown(club, room), "primary"),
      ),
    );
  };
  return club.part(
    ({ tables }) => tables.filter(isWelcome),
    (tables) =>
      tables.length > 0 && h("div", { class: "club-challenges stack" }, ...tables.map(card)),
  );
}
