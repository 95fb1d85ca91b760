import { t } from "../base/i18n.js";
import { h } from "./dom.js";

/**
 * A page that cannot be shown: the reason, and what to do next.
 * @param {string} why @param {Node[]} actions
 */
export function errorPage(why, ...actions) {
  return h(
    "section",
    { class: "error-page card" },
    h("img", { src: "/icon.svg", alt: "", width: 64, height: 64 }),
    h("h1", {}, why),
    ...actions,
    h("a", { class: "button", href: "/" }, t("app.home")),
  );
}
