/** A club's games: one's own, the others that have not ended, and the latest results. */
/** @import { GameSummary, Seat } from "../../net/protocol.js" */
/** @import { Club } from "./club.js" */
import { t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { LiveBoard } from "../../games/live-board.js";
import { loadGame } from "../../games/registry.js";
import { fill, h, setText } from "../../ui/dom.js";
import { action, agrees, line, linkTo, list, section } from "./parts.js";

// Each board is a spectator at its table, and a whole class may have this page open.
const BOARDS = 6;
const RESULTS_AT_FIRST = 5;

/** @param {GameSummary} table @param {string} player */
export const sitsAt = ({ seats }, player) =>
  seats.some((seat) => seat.kind === "person" && seat.player === player);

/** @param {GameSummary} table */
const hasFreeSeat = ({ status, seats }) =>
  status === "waiting" && seats.some(({ kind, player }) => kind === "open" && !player);

/** @param {GameSummary} table */
const peopleAt = ({ seats }) => new Set(seats.flatMap(({ player }) => player ?? []));

/** It is filled in once the game's strings are here. @param {string} id */
export function gameName(id) {
  const name = h("span");
  loadGame(id).then(
    () => setText(name, t(`${id}.name`)),
    () => {},
  );
  return name;
}

/** @param {Club} club @param {Seat} seat */
const seatName = (club, { kind, player }) =>
  player ? club.nameOf(player) : kind === "cpu" ? "CPU" : t("club.seat.free");

/** @param {Club} club @param {GameSummary} table */
const lineUp = (club, { seats }) =>
  seats.map((seat) => seatName(club, seat)).join(t("club.versus"));

/** What a line shows of a table, so that a move draws nothing again. @param {Club} club @param {GameSummary} table */
const outline = (club, table) => ({
  room: table.room,
  who: lineUp(club, table),
  state: `${t(`club.table.${table.status}`)} · ${nameDay(table.updated_at)}`,
  isFree: hasFreeSeat(table),
});

/** @param {Club} club @param {string} room @param {string} who */
function endButton(club, room, who) {
  const end = async () =>
    (await agrees("club.end", { who })) && club.change("adjudicate", { room });
  return club.view.office && action(null, t("club.end"), end);
}

/** @param {Club} club */
export function ownGames(club) {
  /** @param {GameSummary} table */
  const isShown = (table) =>
    sitsAt(table, club.me) && (peopleAt(table).size > 1 || hasFreeSeat(table));
  /** @param {ReturnType<typeof outline>} table */
  const row = ({ room, who, state }) =>
    line(who, state, linkTo(`/r/${room}`, null, t("club.resume"), "primary"));
  return club.part(
    ({ tables }) => tables.filter(isShown).map((table) => outline(club, table)),
    (tables) => tables.length > 0 && section(t("club.own"), list(tables.map(row))),
  );
}

/** Everybody sees the games whose players are here. Organisers also see the abandoned. @param {Club} club */
export function liveGames(club) {
  /** @param {GameSummary} table */
  const isAttended = (table) => club.view.here.some((player) => sitsAt(table, player));
  /** @param {GameSummary} table */
  const isShown = (table) => {
    const isShared = peopleAt(table).size > 1 || hasFreeSeat(table);
    if (!isShared || peopleAt(table).has(club.me)) return false;
    const isLively = isAttended(table) && (table.status === "playing" || hasFreeSeat(table));
    return isLively || Boolean(club.view.office);
  };
  const boards = new Boards(club);
  const pick = () => {
    const shown = club.view.tables.filter(isShown).sort((a, b) => (a.room < b.room ? -1 : 1));
    const lively = shown.filter((table) => table.status === "playing" && isAttended(table));
    const drawn = new Set(lively.slice(0, BOARDS));
    return shown.map((table) => ({ ...outline(club, table), isDrawn: drawn.has(table) }));
  };
  /** @param {ReturnType<typeof outline>} table */
  const row = ({ room, who, state, isFree }) => {
    const open = linkTo(
      `/r/${room}`,
      null,
      t(isFree ? "club.sit" : "club.watch"),
      isFree ? "primary" : "",
    );
    return line(who, state, endButton(club, room, who), open);
  };
  return club.part(pick, (tables) => {
    const others = tables.filter(({ isDrawn }) => !isDrawn);
    const grid = boards.show(tables.filter(({ isDrawn }) => isDrawn));
    return (
      tables.length > 0 && section(t("club.live"), grid, others.length > 0 && list(others.map(row)))
    );
  });
}

/** The small boards. Each is watched for as long as it is shown, whatever happens to the others. */
class Boards {
  /** @type {Map<string, {element: HTMLElement, watching: AbortController}>} */
  #open = new Map();
  #club;

  /** @param {Club} club */
  constructor(club) {
    this.#club = club;
    club.signal.addEventListener("abort", () => this.show([]));
  }

  /** @param {{room: string, who: string}[]} tables */
  show(tables) {
    for (const [room, { watching }] of this.#open) {
      if (tables.some((table) => table.room === room)) continue;
      watching.abort();
      this.#open.delete(room);
    }
    const tiles = tables.map(({ room, who }) => {
      const link = h("a", { href: `/r/${room}` }, this.#board(room), h("bdi", {}, who));
      return h("li", {}, link, endButton(this.#club, room, who));
    });
    return tiles.length > 0 && h("ul", { class: "club-boards" }, ...tiles);
  }

  /** @param {string} room */
  #board(room) {
    if (!this.#open.has(room)) {
      const watching = new AbortController();
      const element = h("span", {}, new LiveBoard(room, watching.signal).element);
      this.#open.set(room, { element, watching });
    }
    return this.#open.get(room)?.element;
  }
}

/** @param {Club} club */
export function results(club) {
  let isWhole = false;
  /** @param {GameSummary} game */
  const outcome = ({ seats, places }) => {
    const winners = seats.filter((_, seat) => places?.[seat] === 1);
    if (winners.length === seats.length) return t("summary.draw");
    const name = winners.map((seat) => seatName(club, seat)).join(t("summary.comma"));
    return t("club.won", { name });
  };
  /** @param {GameSummary} game */
  const row = (game) =>
    line(
      lineUp(club, game),
      `${outcome(game)} · ${nameDay(game.updated_at)}`,
      linkTo(`/#/replay/${game.room}`, null, t("club.replay")),
    );
  return club.part(
    (view) => view.results,
    (games) => {
      const box = h("div", { class: "stack" });
      const draw = () => {
        const more = () => {
          isWhole = true;
          draw();
        };
        const shown = isWhole ? games : games.slice(0, RESULTS_AT_FIRST);
        fill(
          box,
          list(shown.map(row)),
          shown.length < games.length && action(null, t("club.more"), more),
        );
      };
      draw();
      return games.length > 0 && section(t("club.results"), box);
    },
  );
}
