/** @import { ScreenContext } from "../../base/navigation.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { FRONT_GAME, GAME_IDS } from "../../games/registry.js";
import { accessKnown } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { leaderboard } from "./leaderboard.js";
import { ownRating } from "./own.js";

/** The player's rank in a game, how it got there, and the leaderboards. @param {ScreenContext} context */
export async function mount({ root, params: [id, club], signal }) {
  setTitle(t("ratings.title"));
  const [mine] = await Promise.all([
    connection.request("ratings", {}, signal),
    accessKnown,
    loadBundle("ui/rating"),
    ...GAME_IDS.map((one) => loadBundle(`games/${one}`)),
  ]);
  const game = GAME_IDS.find((one) => one === (id ?? mine.ratings[0]?.game)) ?? FRONT_GAME;
  const history = await connection.request("rating_history", { game }, signal);
  const [own, board] = [ownRating(game, history), await leaderboard(game, club, mine, signal)];
  if (signal.aborted) return;
  root.append(
    h(
      "div",
      { class: "ratings stack" },
      h("div", { class: "ratings-head" }, h("h1", {}, t("ratings.title")), gameMenu(game, club)),
      // Somebody who came from a club's page came for its leaderboard.
      ...(club ? [board, own] : [own, board]),
      h("details", {}, h("summary", {}, t("ratings.how")), explanation()),
    ),
  );
}

/** @param {string} chosen @param {string} [club] */
function gameMenu(chosen, club) {
  const options = GAME_IDS.map((value) =>
    h("option", { value, selected: value === chosen }, t(`${value}.name`)),
  );
  const onchange = () => location.replace(`#/ratings/${menu.value}${club ? `/${club}` : ""}`);
  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": t("ratings.game"), onchange }, ...options);
  return menu;
}

function explanation() {
  const points = ["rank", "points", "rated", "leaving"].map((one) => t(`ratings.how.${one}`));
  return h("ul", { class: "points" }, ...points.map((text) => h("li", {}, text)));
}
