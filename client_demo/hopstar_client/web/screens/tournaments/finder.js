/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { h } from "../../ui/dom.js";

/** A class fits without being cut short. */
export const AT_FIRST = { standings: 40, tables: 20 };

/** Hiragana finds katakana, and either width or case finds the other. @param {string} text */
const fold = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** Keeps a large field's lists short: their heads, the person's own row, and a search by name. */
export class Finder {
  #tournament;
  /** @type {Set<string>} */
  #unfolded = new Set();

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.#tournament = tournament;
    /** @type {HTMLInputElement} */
    this.element = h("input", {
      type: "text",
      role: "searchbox",
      autocomplete: "off",
      placeholder: t("tournament.find"),
      "aria-label": t("tournament.find"),
      value: keptDraft()?.search,
      oninput: () => {
        keepDraft({ ...keptDraft(), search: this.element.value });
        tournament.redraw();
      },
    });
    tournament.render(() => {
      this.element.hidden = tournament.view.standings.length <= AT_FIRST.standings;
    });
  }

  /**
   * The items to show, and a button for the rest.
   * @template Item
   * @param {keyof typeof AT_FIRST} list
   * @param {Item[]} items @param {(item: Item) => (string | null)[]} playersOf
   */
  pick(list, items, playersOf) {
    const tournament = this.#tournament;
    const search = fold(this.element.value);
    const found = items.filter(
      (item) =>
        !search || playersOf(item).some((one) => fold(tournament.nameOf(one)).includes(search)),
    );
    if (!found.length && search) {
      return { shown: found, more: h("p", { class: "note" }, t("tournament.find.nobody")) };
    }
    const isWhole = this.#unfolded.has(list) || found.length <= AT_FIRST[list];
    const shown = found.filter(
      (item, index) =>
        isWhole ||
        index < AT_FIRST[list] / 2 ||
        playersOf(item).some((one) => tournament.isMe(one)),
    );
    const onclick = () => {
      this.#unfolded.add(list);
      tournament.redraw();
    };
    const words = t("tournament.show_all", { count: found.length });
    return { shown, more: !isWhole && h("button", { class: "button", onclick }, words) };
  }
}
