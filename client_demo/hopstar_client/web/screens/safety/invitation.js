/** @import { ScreenContext } from "../../base/navigation.js" */

import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft, setTitle } from "../../base/navigation.js";
import { CODE_LENGTH } from "../../net/limits.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";

/** @param {ScreenContext} context */
export async function mount({ root, params: [given], signal }) {
  const code = given || keptDraft()?.code || "";
  keepDraft({ code }, "/#/invitation/");
  await connection.request("redeem", { code: code.slice(0, CODE_LENGTH) }, signal);
  setTitle(t("welcome.title"));
  root.append(
    h(
      "section",
      { class: "welcome error-page card" },
      h("img", { src: "/icon.svg", alt: "", width: 64, height: 64 }),
      h("h1", {}, t("welcome.title")),
      h("p", {}, t("welcome.how")),
      h("a", { class: "button primary", href: "/" }, t("welcome.play")),
    ),
  );
}
