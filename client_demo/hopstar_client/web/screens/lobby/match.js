/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Game } from "../../games/game.js" */
import { t } from "../../base/i18n.js";
import { navigate, setTitle } from "../../base/navigation.js";
import { PROFILE } from "../../base/profiles.js";
import { Saved } from "../../base/storage.js";
import { drawPicture } from "../../games/preview.js";
import { GAME_IDS, loadGame } from "../../games/registry.js";
import { access } from "../../net/access.js";
import { search } from "../../table/search.js";
import { sitAt } from "../../table/sitting.js";
import { choiceGroup } from "../../ui/choice.js";
import { fill, h, setText } from "../../ui/dom.js";
import { attempt, busyWith } from "../../ui/refusals.js";

const wanted = new Saved(
  "match",
  { game: GAME_IDS[0], players: 0, rated: false },
  ({ game, players }) => typeof game === "string" && Number.isInteger(players),
  PROFILE,
);

/**
 * Quick match. The rules are each game's usual ones, so that people meet.
 * @param {ScreenContext} context
 */
export async function mount({ root, params: [id], signal }) {
  const games = await Promise.all(GAME_IDS.map(loadGame));
  if (signal.aborted) return;
  if (id) {
    wanted.set({ ...wanted.get(), game: id });
    // Otherwise a reload would undo a later choice of game.
    history.replaceState(history.state, "", "/#/match");
  }
  const chosen = () => {
    const game = games.find((known) => known.id === wanted.get().game) ?? games[0];
    const sizes = game.sizes.filter((size) => size > 1);
    return {
      game,
      sizes,
      players: sizes.find((size) => size === wanted.get().players) ?? sizes[0],
    };
  };
  const sizeField = h("div");
  const askSize = () => {
    const { sizes, players } = chosen();
    const group = choiceGroup({
      name: "players",
      label: t("match.players"),
      choices: sizes.map((value) => ({ value, label: t("app.players", { count: value }) })),
      value: players,
      onChange: (value) => wanted.set({ ...wanted.get(), players: value }),
    });
    fill(sizeField, group);
  };
  const gameField = choiceGroup({
    name: "game",
    label: t("match.game"),
    choices: games.map((game) => tile(game, signal)),
    value: chosen().game.id,
    onChange: (game) => {
      wanted.set({ ...wanted.get(), game });
      askSize();
    },
  });
  const isRated = () => wanted.get().rated === true;
  const ratedField = choiceGroup({
    name: "rated",
    label: t("match.rated"),
    choices: [false, true].map((value) => ({ value, label: t(`match.rated.${value}`) })),
    value: isRated(),
    onChange: (rated) => {
      wanted.set({ ...wanted.get(), rated });
      nameButton();
    },
  });
  const onclick = busyWith(async () => {
    const { game, players } = chosen();
    const fields = { game: game.id, options: usualOptions(game, players), rated: isRated() };
    const room = await search(fields, signal);
    navigate(`/r/${room}`);
    // Now, so that leaving cancels the search even while the table loads.
    sitAt(room);
  });

  const find = h("button", { class: "button primary large pinned", onclick });
  // On a phone it covers that choice.
  const nameButton = () => setText(find, t(isRated() ? "match.find.rated" : "match.find"));

  askSize();
  nameButton();
  setTitle(t("match.title"));
  root.append(
    h(
      "div",
      { class: "match stack" },
      h("div", {}, h("h1", {}, t("match.title")), h("p", { class: "note" }, t("match.how"))),
      gameField,
      sizeField,
      ratedField,
      find,
      !access().denied.lobby && h("a", { class: "quiet", href: "/#/lobby" }, t("match.lobby")),
    ),
  );
}

/** @param {Game} game @param {number} players */
function usualOptions(game, players) {
  return { ...game.optionsFor({}, players), players };
}

/** @param {Game} game @param {AbortSignal} signal */
function tile(game, signal) {
  const picture = h("div", { class: "match-picture", "aria-hidden": "true", inert: true });
  const variation = game.showcase ?? { options: usualOptions(game, game.sizes[0]) };
  attempt(drawPicture(game, variation, signal).then(({ view }) => picture.append(view.element)));
  return { value: game.id, label: t(`${game.id}.name`), picture };
}
