/** @import { Page } from "./screen.js" */
import { t } from "../../base/i18n.js";
import { pushState, turnOff } from "../../net/push.js";
import { fill, h } from "../../ui/dom.js";
import { askForPush } from "../../ui/push/switch.js";
import { action, card } from "./parts.js";

/** @param {Page} page */
export function notificationsCard({ refresh }) {
  const box = h("div", { class: "stack" });
  /** @param {() => Promise<unknown>} change */
  const after = (change) => async () => {
    await change();
    draw();
    await refresh();
  };
  const draw = () => {
    const state = pushState();
    if (state === "on") fill(box, action("mute", t("devices.notify.off"), after(turnOff)));
    else if (state === "blocked") fill(box, h("p", {}, t("notify.blocked")));
    else if (state === "impossible") fill(box, h("p", {}, t("devices.notify.impossible")));
    else fill(box, action("bell", t("devices.notify.on"), after(askForPush)));
  };
  draw();
  return card(t("devices.notify"), t("devices.notify.how"), box);
}
