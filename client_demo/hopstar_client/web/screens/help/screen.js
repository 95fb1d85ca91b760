/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Chapter } from "../../games/game.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { prefersReducedMotion } from "../../base/preferences.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { questions } from "../../ui/faq.js";

const ABOUT_THE_TABLE = ["account", "leave", "devices", "watch", "find", "keep", "keys"];

/** @param {ScreenContext} context */
export async function mount({ root, params: [id = FRONT_GAME], signal }) {
  const game = await loadGame(id);
  const chapters = await game.loadHelp(signal);
  if (signal.aborted) return;
  chapters.push({
    title: t("help.online"),
    content: [questions("help.question", ABOUT_THE_TABLE)],
  });
  const sections = chapters.map(({ title, content }) =>
    h("section", {}, h("h2", { tabindex: -1 }, title), ...content),
  );
  setTitle(t("app.help"));
  root.append(
    h(
      "article",
      { class: "help" },
      h("h1", {}, t("help.title", { game: t(`${id}.name`) })),
      h(
        "nav",
        { "aria-label": t("help.contents") },
        ...chapters.map((chapter, index) => shortcut(chapter, sections[index])),
      ),
      ...sections,
      h("a", { class: "button primary large", href: `/#/new/${id}` }, t("help.play")),
    ),
  );
}

/** @param {Chapter} chapter @param {HTMLElement} section */
function shortcut({ title }, section) {
  const onclick = () => {
    section.querySelector("h2")?.focus({ preventScroll: true });
    section.scrollIntoView({ behavior: prefersReducedMotion() ? "auto" : "smooth" });
  };
  return h("button", { onclick }, title);
}
