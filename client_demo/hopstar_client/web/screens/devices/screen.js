/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { AccountOk } from "../../net/protocol.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { access } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { attempt, busyWith, explain } from "../../ui/refusals.js";
import { dataCard } from "./data.js";
import { devicesCard } from "./devices.js";
import { cardHolderCard, familyCard } from "./family.js";
import { notificationsCard } from "./notifications.js";
import { waysBackCard } from "./ways-back.js";

/**
 * @typedef {object} Page What each card is given.
 * @property {AccountOk} account
 * @property {() => Promise<AccountOk | null>} refresh Asks again, and draws what has changed.
 * @property {AbortSignal} signal
 */

/** The player's devices, ways back, notifications and data. @param {ScreenContext} context */
export async function mount({ root, params: [part], signal }) {
  const cards = h("div", { class: "stack" });
  let shown = "";

  /** @type {Page["refresh"]} */
  const refresh = async () => {
    try {
      const account = await connection.request("account", {}, signal);
      const page = { account, refresh, signal };
      draw({ ...account, id: "" }, () => cardsOf(page));
      return account;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { failure } = error;
      const retry = h("button", { class: "button", onclick: busyWith(refresh) }, t("app.retry"));
      const why = h("p", { role: "status" }, explain(failure));
      draw(failure.reason, () => [
        h("section", { class: "card stack" }, why, failure.reason !== "no_archive" && retry),
        access().card ? cardHolderCard() : familyCard(null),
      ]);
      return null;
    }
  };
  /** @param {unknown} subject @param {() => HTMLElement[]} make */
  const draw = (subject, make) => {
    if (JSON.stringify(subject) === shown) return;
    shown = JSON.stringify(subject);
    fill(cards, ...make());
  };

  setTitle(t("app.devices"));
  await loadBundle("ui/push");
  await refresh();
  root.append(
    h(
      "div",
      { class: "devices stack" },
      h("div", {}, h("h1", {}, t("app.devices")), h("p", { class: "note" }, t("devices.how"))),
      cards,
    ),
  );
  if (part) document.getElementById("ways-back")?.scrollIntoView();
  document.addEventListener("visibilitychange", () => document.hidden || attempt(refresh()), {
    signal,
  });
}

/** @param {Page} page */
function cardsOf(page) {
  const cards = access().card
    ? [cardHolderCard, notificationsCard, dataCard]
    : [devicesCard, waysBackCard, notificationsCard, familyCard, dataCard];
  return cards.map((make) => make(page));
}
