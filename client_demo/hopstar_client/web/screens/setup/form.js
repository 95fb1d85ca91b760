/** @import { Game } from "../../games/game.js" */
/** @import { Choices } from "../../games/choices.js" */
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { clockOf, fitChoices, modesOf, saveChoices, savedChoices } from "../../games/choices.js";

/**
 * The choices on one tab's form. They begin as the saved ones, and no other tab can change them.
 */
export class Form {
  #game;

  /** @param {Game} game @param {string} [wanted] The address's opponents, or "public". */
  constructor(game, wanted) {
    this.#game = game;
    const mode = wanted === "public" ? "friends" : modesOf(game).find((known) => known === wanted);
    const draft = keptDraft();
    const isResumed = !mode && draft?.game === game.id;
    this.choices = isResumed ? fitChoices(game, draft.choices) : savedChoices(game, mode);
    if (mode) this.change(wanted === "public" ? { public: true } : {});
    else this.#keep();
  }

  /** @param {Partial<Choices>} changes */
  change(changes) {
    const game = this.#game;
    const next = { ...this.choices, ...changes };
    if (changes.mode) Object.assign(next, clockOf(savedChoices(game, changes.mode)));
    next.public &&= next.mode === "friends";
    // As on the server, a room that strangers can find begins with the phrases alone.
    if (next.public !== this.choices.public) {
      next.chat = next.public ? "phrases" : savedChoices(game).chat;
    }
    this.choices = fitChoices(game, next);
    saveChoices(game, this.choices);
    this.#keep();
  }

  #keep() {
    const { id } = this.#game;
    // The address loses its opponents, or a reload would undo a later choice.
    keepDraft({ game: id, choices: this.choices }, `/#/new/${id}`);
  }
}
