import { t } from "../base/areas.js";
import { h } from "./dom.js";

/** A page that cannot be shown: why, and the ways on. @param {string} why @param {Node[]} ways */
export function deadEnd(why, ...ways) {
  return h(
    "section",
    { class: "dead-end card" },
    h("img", { src: "/icon.svg", alt: "", width: 64, height: 64 }),
    h("h1", {}, why),
    ...ways,
    h("a", { class: "button", href: "/" }, t("app.home")),
  );
}
