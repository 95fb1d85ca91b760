import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * The chosen game, which leads to the others, and its rules.
 * @param {string} id @param {string} mode It is kept for the next game.
 */
export function gameField(id, mode) {
  return h(
    "div",
    { class: "setup-game" },
    h(
      "a",
      { class: "button", href: `/#/games/${mode}` },
      h("strong", {}, t(`${id}.name`)),
      h("small", {}, t("setup.other_game")),
      icon("next"),
    ),
    h(
      "a",
      { class: "button square", href: `/#/help/${id}`, "aria-label": t("app.help") },
      icon("book"),
    ),
  );
}
