/** @import { Game } from "../../games/game.js" */
/** @import { Replies, TournamentOk } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/dom.js" */
import { Emitter } from "../../base/emitter.js";
import { t } from "../../base/i18n.js";
import { loadGame } from "../../games/registry.js";
import { accessChanged, organises } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { follow } from "../../net/following.js";
import { readCode } from "../../net/room.js";
import { connection, LEAVE_LINE } from "../../net/session.js";
import { COLORS } from "../../ui/colors.js";
import { fill, h, setText } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { legible } from "../../ui/names.js";
import { betweenPresses } from "../../ui/pressing.js";
import { explain } from "../../ui/refusals.js";

const TICK_MS = 250;

/**
 * Follow the tournament that a screen's address names. A refusal, now or later, takes its place.
 * @param {import("../../base/navigation.js").ScreenContext} context
 * @returns {Promise<Tournament | null>} Null if it was refused, or the person has left.
 */
export async function openTournament({ root, params, signal: leaving }) {
  const code = readCode(params[0] ?? "");
  if (!code) throw new Refusal({ code: "unknown_room", reason: "unknown_tournament", message: "" });
  const life = new AbortController();
  const { signal } = life;
  leaving.addEventListener("abort", () => life.abort());
  root.append(h("h1", { class: "loading" }, t("tournament.loading")));

  /** @type {Emitter<TournamentOk>} */
  const views = new Emitter();
  /** @type {TournamentOk | undefined} */
  let latest;
  views.on((view) => {
    latest = view;
  });
  follow(
    {
      type: "tournament",
      fields: () => ({ tournament: code, follow: true }),
      stop: ["tournament_unfollow", {}],
      show: (view) => views.emit(view),
      hear: (notice) => {
        if (notice.type === "tournament" && notice.view.tournament === code)
          views.emit(notice.view);
      },
      refused: (failure) => {
        life.abort();
        root.replaceChildren(errorPage(explain(failure)));
      },
    },
    signal,
  );
  await new Promise((resolve) => {
    views.on(resolve);
    signal.addEventListener("abort", resolve);
  });
  const game = latest && (await loadGame(latest.terms.game));
  return latest && game && !signal.aborted ? new Tournament(latest, views, game, signal) : null;
}

/** A tournament on screen: what every part of its pages reads. */
export class Tournament {
  #changed = new Emitter();
  #names;

  /**
   * @param {TournamentOk} view @param {Emitter<TournamentOk>} views Each later one.
   * @param {Game} game @param {AbortSignal} signal
   */
  constructor(view, views, game, signal) {
    this.view = view;
    this.code = view.tournament;
    this.game = game;
    this.signal = signal;
    this.#names = namesOf(view);
    views.on((next) => {
      this.view = next;
      this.#names = namesOf(next);
      this.redraw();
    }, signal);
    accessChanged.on(() => this.redraw(), signal);
  }

  get title() {
    const { title, terms } = this.view;
    return legible(title) || t("tournament.untitled", { game: t(`${terms.game}.name`) });
  }

  /** The path of the link by which people come. */
  get link() {
    return `/${LEAVE_LINE}#/tournament/${this.code}`;
  }

  /** The person's own row, if they have entered. */
  get mine() {
    return this.view.standings.find(({ player }) => this.isMe(player));
  }

  get isOrganiser() {
    const { organiser, club } = this.view;
    return this.isMe(organiser) || organises(this.code) || organises(club);
  }

  get isArena() {
    return this.view.terms.system === "arena";
  }

  get entrants() {
    return this.view.standings.filter(({ status }) => status !== "left");
  }

  get tablesInPlay() {
    return this.view.tables.filter(({ places }) => !places);
  }

  /** @param {string | null} player */
  isMe(player) {
    return player === connection.greeting?.player;
  }

  /** @param {string | null} player Null for a CPU. */
  nameOf(player) {
    return player ? (this.#names.get(player) ?? t("tournament.nameless")) : "CPU";
  }

  /** @param {number} seat */
  colorOf(seat) {
    return (this.game.sides ?? COLORS)[seat];
  }

  /** Call `draw` now, and whenever anything changes. @param {() => unknown} draw */
  render(draw) {
    this.#changed.on(draw, this.signal);
    draw();
  }

  redraw() {
    this.#changed.emit();
  }

  /**
   * Keep an element filled. Its children are replaced only if they would look different.
   * @template {HTMLElement} Part
   * @param {Part} element @param {() => Child[]} draw It is hidden while this gives nothing.
   */
  part(element, draw) {
    let drawn = "";
    const redraw = betweenPresses(element, () => {
      const next = h("div", {}, ...draw());
      element.hidden = !next.firstChild;
      if (next.innerHTML === drawn) return;
      drawn = next.innerHTML;
      const focused = element.contains(document.activeElement) && document.activeElement?.id;
      fill(element, ...next.childNodes);
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    });
    this.render(redraw);
    return element;
  }

  /**
   * Keep an element's text up to date, with words that may count down.
   * @template {HTMLElement} Part
   * @param {Part} element @param {() => string} words
   */
  ticking(element, words) {
    const draw = () => setText(element, words());
    const ticker = setInterval(draw, TICK_MS);
    this.signal.addEventListener("abort", () => clearInterval(ticker));
    this.render(draw);
    return element;
  }

  /**
   * @template {keyof Replies} Type
   * @param {Type} type @param {object} [fields]
   */
  request(type, fields = {}) {
    return connection.request(type, { ...fields, tournament: this.code });
  }
}

/** People who share a name are numbered, in an order that no result changes. @param {TournamentOk} view */
function namesOf({ standings }) {
  /** @type {Map<string, string[]>} */
  const bearers = new Map();
  for (const { player, name } of standings) {
    const shown = legible(name) || t("tournament.nameless");
    bearers.set(shown, [...(bearers.get(shown) ?? []), player]);
  }
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const [name, players] of bearers) {
    for (const [index, player] of players.sort().entries()) {
      names.set(player, players.length > 1 ? `${name} (${index + 1})` : name);
    }
  }
  return names;
}
