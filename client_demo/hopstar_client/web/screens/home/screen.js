/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Game } from "../../games/game.js" */
/** @import { IconName } from "../../ui/icons.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { planTable, savedChoices, startGame } from "../../games/choices.js";
import { drawPicture } from "../../games/preview.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { codeForm } from "../../ui/code-form.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { continueList } from "./continue.js";
import { suggestion } from "./suggestion.js";

const SHOWCASE_PAUSE_MS = 700;

/** @param {ScreenContext} context */
export async function mount({ root, signal }) {
  const [game, games] = await Promise.all([loadGame(FRONT_GAME), continueList(signal)]);
  if (signal.aborted) return;
  const board = h("div", { class: "home-board" });
  const setup = `/#/new/${game.id}`;
  setTitle(t(`${game.id}.name`));
  root.append(
    h(
      "div",
      { class: games.hidden ? "home" : "home resuming" },
      h(
        "div",
        { class: "home-title" },
        h("h1", {}, t(`${game.id}.name`)),
        h("p", {}, t(`${game.id}.tagline`)),
      ),
      board,
      h(
        "div",
        { class: "home-ways" },
        quickStart(game, signal),
        h(
          "a",
          { class: "way", href: `${setup}/friends` },
          ...tileLabel("friends", t("mode.friends"), t("mode.friends.note")),
        ),
        games,
        suggestion(signal),
        ...otherLinks(setup),
        codeForm(),
      ),
    ),
  );
  attempt(showcase(game, board, signal));
}

/** @param {string} setup The address of the set-up. */
function otherLinks(setup) {
  return [
    h(
      "div",
      { class: "home-tiles" },
      h("a", { class: "way", href: `${setup}/device` }, ...tileLabel("device", t("mode.device"))),
      h("a", { class: "way", href: `${setup}/puzzle` }, ...tileLabel("puzzle", t("mode.puzzle"))),
      h("a", { class: "way", href: "/#/help" }, ...tileLabel("book", t("app.help"))),
    ),
    h(
      "a",
      { class: "way home-games", href: "/#/games" },
      ...tileLabel("grid", t("home.games"), t("home.games.note")),
      icon("next"),
    ),
    h(
      "nav",
      { class: "home-more", "aria-label": t("home.more") },
      h("a", { class: "quiet", href: "/#/match" }, icon("bolt"), t("home.match")),
      h("a", { class: "quiet", href: "/#/lobby" }, icon("globe"), t("home.lobby")),
      h("a", { class: "quiet", href: "/#/record" }, icon("file"), t("home.record")),
      h("a", { class: "quiet", href: "/#/history" }, icon("chart"), t("app.history")),
      h("a", { class: "quiet", href: "/#/devices" }, icon("key"), t("app.devices")),
    ),
  ];
}

/** @param {IconName} picture @param {string} title @param {string} [note] */
function tileLabel(picture, title, note) {
  return [icon(picture), h("span", {}, h("strong", {}, title), note && h("small", {}, note))];
}

/** One tap starts the game that it names. @param {Game} game @param {AbortSignal} signal */
function quickStart(game, signal) {
  const choices = savedChoices(game, "cpu");
  const note = [
    t(`level.${choices.level}`),
    t("app.players", { count: choices.players }),
    game.nameRules(planTable(game, choices).options),
    ...(choices.clock === "off" ? [] : [t("home.timed")]),
  ].join(" · ");
  const onclick = busyWith(() => startGame(game, choices, signal));
  return h(
    "div",
    { class: "home-quick" },
    h("button", { class: "way primary", onclick }, ...tileLabel("play", t("mode.cpu"), note)),
    h(
      "a",
      { class: "way", href: `/#/new/${game.id}/cpu` },
      ...tileLabel("sliders", t("home.change")),
    ),
  );
}

/** @param {Game} game @param {HTMLElement} box @param {AbortSignal} signal */
async function showcase(game, box, signal) {
  if (!game.showcase) return;
  const { view, frames } = await drawPicture(game, game.showcase, signal);
  box.append(view.element);
  for (const frame of frames.slice(1)) {
    await new Promise((resolve) => setTimeout(resolve, SHOWCASE_PAUSE_MS));
    if (signal.aborted) return;
    await view.animate({ move: frame.move ?? "", path: frame.path ?? [] }, 0.8);
    view.show(frame);
  }
}
