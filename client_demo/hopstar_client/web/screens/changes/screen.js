/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { h } from "../../ui/dom.js";

/** The newest first. Each point is the string `changes.VERSION.POINT`. */
const RELEASES = {
  "0.3.0": [
    "ranks",
    "ratings",
    "puzzles",
    "analysis",
    "offline",
    "clubs",
    "tournaments",
    "safety",
    "games",
    "slow",
    "notify",
    "waits",
    "history",
    "devices",
    "back",
    "family",
    "data",
  ],
  "0.2.0": ["fair", "cpu", "phones", "records"],
  "0.1.0": [
    "play",
    "rules",
    "master",
    "games",
    "invite",
    "find",
    "paths",
    "table",
    "chat",
    "resume",
    "cover",
    "replay",
    "coach",
    "learn",
    "everyone",
  ],
};

/** @param {ScreenContext} context */
export function mount({ root }) {
  const releases = Object.entries(RELEASES).map(([version, points]) =>
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("changes.version", { version })),
      h(
        "ul",
        { class: "points" },
        ...points.map((point) => h("li", {}, t(`changes.${version}.${point}`))),
      ),
    ),
  );
  setTitle(t("app.changes"));
  root.append(h("article", { class: "changes stack" }, h("h1", {}, t("app.changes")), ...releases));
}
