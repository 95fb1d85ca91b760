import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { pushState, turnOn } from "../../net/push.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { toast } from "../notices.js";

/** Turn notifications on, or say what stands in the way. Call it straight from a tap. */
export async function askForPush() {
  if (pushState() === "install") return explainHomeScreen();
  try {
    const isOn = await turnOn();
    if (isOn || pushState() === "blocked") toast(t(isOn ? "notify.on" : "notify.blocked"));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    toast(t("notify.failed"));
  }
}

function explainHomeScreen() {
  const steps = [t("notify.install.share"), t("notify.install.add"), t("notify.install.open")];
  openDialog(
    t("notify.install"),
    h("p", {}, t("notify.install.why")),
    h("ol", { class: "points install-steps" }, ...steps.map((step) => h("li", {}, step))),
    h("p", { class: "note" }, t("notify.install.link")),
    h(
      "form",
      { class: "row", method: "dialog" },
      h("button", { class: "button primary" }, t("app.close")),
    ),
  );
}
