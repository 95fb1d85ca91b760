import { t } from "../../base/i18n.js";
import { PROFILE } from "../../base/profiles.js";
import { Saved } from "../../base/storage.js";
import { access } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";

const ENOUGH_GAMES = 3;

const stage = new Saved("suggestion", "", (word) => ["", "due", "done"].includes(word), PROFILE);

/**
 * After a few games, a way back from a lost phone is suggested, until it is answered once. That it
 * is due is found out on one visit and shown on the next, so that the page does not move.
 * @param {AbortSignal} signal
 */
export function suggestion(signal) {
  // A card is its own way back.
  if (access().card) return null;
  if (stage.get() !== "done") check(signal).catch(() => {});
  if (stage.get() !== "due") return null;
  const onclick = () => {
    stage.set("done");
    card.remove();
  };
  /** @type {HTMLElement} */
  const card = h(
    "section",
    { class: "home-suggestion card stack" },
    h("h2", {}, t("home.suggestion")),
    h("p", { class: "note" }, t("home.suggestion.why")),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick }, t("home.suggestion.no")),
      h(
        "a",
        { class: "button primary", href: "/#/devices/back", onclick },
        t("home.suggestion.yes"),
      ),
    ),
  );
  return card;
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const { games, passkeys, recovery_code_at } = await connection.request("account", {}, signal);
  if (passkeys.length || recovery_code_at) stage.set("done");
  else if (games >= ENOUGH_GAMES && !stage.get()) stage.set("due");
}
