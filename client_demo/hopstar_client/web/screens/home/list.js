/** @import { Entry } from "../../net/game-list.js" */
import { t } from "../../base/i18n.js";
import { GameRow } from "../../games/summary/row.js";
import { Refusal } from "../../net/connection.js";
import { isDue } from "../../net/game-list.js";
import { dismiss, isListed, me } from "../../net/my-games.js";
import { isLocal } from "../../net/room.js";
import { connection } from "../../net/session.js";
import { confirmed } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { busyWith } from "../../ui/refusals.js";

const FOLDED_ROWS = 5;

/** The first page's rows. Each stays in place while its game changes, under a finger or the focus. */
export class GameList {
  #list = h("ul", { class: "summaries" });
  #more = h("button", { class: "quiet", hidden: true, onclick: () => this.#unfold() });
  element = h("div", { class: "continue-list" }, this.#list, this.#more);
  /** @type {Map<string, {item: HTMLElement, row: GameRow}>} */
  #rows = new Map();
  /** @type {Entry[]} */
  #entries = [];
  #isStale = false;
  #isFolded = true;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** @param {Entry[]} entries @param {boolean} isStale The server could not be asked. */
  show(entries, isStale) {
    [this.#entries, this.#isStale] = [entries, isStale];
    // A game that waits for the person, or has news for them, is never behind the button.
    const shown = entries.filter(
      ({ summary }, index) =>
        !this.#isFolded ||
        index < FOLDED_ROWS ||
        (summary && (isDue(summary, me()) || summary.status === "ended")),
    );
    const old = this.#rows;
    this.#rows = new Map(
      shown.map((entry) => [entry.room, old.get(entry.room) ?? this.#make(entry)]),
    );
    for (const [room, { item }] of old) if (!this.#rows.has(room)) item.remove();
    for (const [index, { item, row }] of [...this.#rows.values()].entries()) {
      const { summary, bookmark } = shown[index];
      if (summary) row.show(summary, isStale && !isLocal(summary.room));
      else if (bookmark) row.showBookmark(bookmark);
      const there = this.#list.children.item(index);
      if (there !== item) this.#list.insertBefore(item, there);
    }
    this.#more.hidden = shown.length === entries.length;
    setText(this.#more, t("home.show_all", { count: entries.length - shown.length }));
  }

  #unfold() {
    this.#isFolded = false;
    this.show(this.#entries, this.#isStale);
  }

  /** @param {Entry} entry */
  #make({ room, summary, bookmark }) {
    const row = new GameRow(room, (summary ?? bookmark)?.game ?? "", this.#signal);
    row.link.id = `game-${room}`;
    const attributes = {
      class: "quiet",
      "aria-label": t("home.put_away"),
      "aria-describedby": row.link.id,
      onclick: busyWith(() => this.#putAway(room)),
    };
    return { row, item: h("li", {}, row.link, h("button", attributes, icon("close"))) };
  }

  /** @param {string} room */
  async #putAway(room) {
    const { summary } = this.#entries.find((entry) => entry.room === room) ?? {};
    if (summary && isDue(summary, me())) {
      const words = { title: t("home.put_away.sure"), text: t("home.put_away.due") };
      if (!(await confirmed({ ...words, yes: t("home.put_away"), no: t("app.cancel") }))) return;
    }
    try {
      await connection.request("put_away", { room });
      if (!isLocal(room)) toast(t("home.put_away.done"));
    } catch (error) {
      // A game that only this browser lists needs no archive to be put away.
      if (!(error instanceof Refusal) || isListed(room)) throw error;
    }
    dismiss(room);
  }
}
