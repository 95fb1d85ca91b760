/** @import { Game } from "../../games/game.js" */
/** @import { Choices } from "../../games/choices.js" */
import { keepDraft, keptDraft } from "../../base/navigation.js";
import {
  fitChoices,
  modesOf,
  planTable,
  saveChoices,
  savedChoices,
  termsOf,
} from "../../games/choices.js";
import { access } from "../../net/access.js";

/**
 * The choices on one tab's form. They begin as the saved ones, and no other tab can change them.
 */
export class Form {
  #game;
  /** The end of the address, for a table that was asked for from a club's page. */
  #place;

  /**
   * @param {Game} game
   * @param {string} [wanted] The address's opponents, "public", or "club/CODE" with perhaps "/PLAYER".
   */
  constructor(game, wanted = "") {
    this.#game = game;
    const [kind, club = "", opponent = ""] = wanted.split("/");
    this.#place = kind === "club" ? wanted : "";
    this.opponent = this.#place && opponent;
    const { card, denied } = access();
    /** Whose table it is. All those of a child who is kept from strangers are their club's. */
    this.club = this.#place ? club.toUpperCase() : denied.lobby === "sheltered" ? card : "";
    this.mayList = !this.club && !denied.lobby;
    const isForFriends = kind === "public" || kind === "club";
    const mode = isForFriends ? "friends" : modesOf(game).find((known) => known === wanted);
    const draft = keptDraft();
    const isResumed = (!mode || this.#place) && draft?.game === game.id;
    this.choices = isResumed ? fitChoices(game, draft.choices) : savedChoices(game, mode);
    if (mode) this.change(wanted === "public" ? { public: true } : {});
    else this.#keep();
  }

  /** Whether the opponents were settled before the form was opened. */
  get isForClub() {
    return Boolean(this.#place);
  }

  /** What the address of another game's set-up ends with, for these opponents. */
  get opponents() {
    return this.#place || (this.choices.public ? "public" : this.choices.mode);
  }

  /** The fields of `create`. */
  get plan() {
    const plan = planTable(this.#game, this.choices);
    const kept = this.opponent ? plan.seats.indexOf("open") : -1;
    const seats = plan.seats.map((seat, at) => (at === kept ? `player:${this.opponent}` : seat));
    return { ...plan, seats, club: this.club || undefined };
  }

  /** @param {Partial<Choices>} changes */
  change(changes) {
    const game = this.#game;
    const next = { ...this.choices, ...changes };
    if (changes.mode) Object.assign(next, termsOf(savedChoices(game, changes.mode)));
    next.public &&= next.mode === "friends" && this.mayList;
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
    keepDraft(
      { game: id, choices: this.choices },
      `/#/new/${id}${this.#place && `/${this.#place}`}`,
    );
  }
}
