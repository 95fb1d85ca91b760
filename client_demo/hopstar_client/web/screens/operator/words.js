/** @import { Desk } from "./desk.js" */
import { hasString, t } from "../../base/i18n.js";
import { keptDraft } from "../../base/navigation.js";
import { Refusal } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { explain } from "../../ui/refusals.js";
import { form, keep, labelled, note, section } from "./parts.js";

/**
 * The operator's own screened words. An edit that is not yet saved outlasts a reload.
 * @param {Desk} desk @param {string[]} saved
 */
export function words(desk, saved) {
  /** @type {{shown: string[], text: string}} */
  let { shown, text } = keptDraft()?.words ?? { shown: saved, text: saved.join("\n") };
  const remember = () => keep({ words: { shown, text: box.value } });
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", { rows: 8, spellcheck: "false", oninput: remember }, text);
  const outcome = h("p", { role: "status" });
  /** @param {string} said @param {string} [kind] */
  const tell = (said, kind = "") => Object.assign(outcome, { textContent: said, className: kind });

  /** Somebody else's words are added to the box, so that saving again loses none of them. */
  const takeInNewer = async () => {
    /** @type {string[]} */
    const newer = (await desk.ask("settings")).words;
    box.value = [box.value, ...newer.filter((word) => !shown.includes(word))].join("\n");
    shown = newer;
    remember();
  };
  const save = async () => {
    try {
      shown = await desk.ask("words", { shown, text: box.value });
      box.value = shown.join("\n");
      keep({ words: undefined });
      tell(t("operator.words.saved", { count: shown.length }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { reason, line = 0 } = error.failure;
      if (reason === "words_changed") await takeInNewer();
      const own = `operator.words.${reason}`;
      tell(hasString(own) ? t(own, { line }) : explain(error.failure), "warning");
    }
  };
  return section(
    t("operator.words"),
    note(t("operator.words.how")),
    form(
      save,
      labelled(t("operator.words.list"), box),
      outcome,
      h("button", { class: "button primary" }, t("operator.words.save")),
    ),
  );
}
