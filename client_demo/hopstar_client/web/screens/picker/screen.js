/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Game } from "../../games/game.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { planTable, savedChoices } from "../../games/choices.js";
import { drawPicture } from "../../games/preview.js";
import { GAME_IDS, loadGame } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/refusals.js";

/** Every game, each with its picture. @param {ScreenContext} context */
export async function mount({ root, params: [mode], signal }) {
  const games = await Promise.all(GAME_IDS.map(loadGame));
  if (signal.aborted) return;
  setTitle(t("picker.title"));
  root.append(
    h(
      "div",
      { class: "picker stack" },
      h("h1", {}, t("picker.title")),
      h("ul", {}, ...games.map((game) => gameCard(game, mode, signal))),
    ),
  );
}

/** @param {Game} game @param {string | undefined} mode @param {AbortSignal} signal */
function gameCard(game, mode, signal) {
  const name = t(`${game.id}.name`);
  const picture = h("div", { class: "picker-picture", "aria-hidden": "true", inert: true });
  const variation = game.showcase ?? planTable(game, { ...savedChoices(game), mode: "device" });
  attempt(drawPicture(game, variation, signal).then(({ view }) => picture.append(view.element)));
  return h(
    "li",
    { class: "card" },
    picture,
    h("h2", {}, h("a", { href: `/#/new/${game.id}${mode ? `/${mode}` : ""}` }, name)),
    h("p", { class: "note" }, t(`${game.id}.tagline`)),
    h(
      "a",
      { class: "picker-help", href: `/#/help/${game.id}` },
      t("app.help"),
      h("span", { class: "sr-only" }, `: ${name}`),
    ),
  );
}
