/** @import { TournamentTable } from "../../net/protocol.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { LiveBoard } from "../../games/live-board.js";
import { seatMark } from "../../ui/colors.js";
import { h, setText } from "../../ui/dom.js";
import { fitGrid } from "./fitting.js";
import { hasWon, resultOf } from "./words.js";

/**
 * The live boards. Only those in view are watched.
 * @param {Tournament} tournament @param {() => TournamentTable[]} inView
 */
export function wall(tournament, inView) {
  const grid = h("ul", { class: "wall" });
  /** @type {Map<string, Tile>} */
  const tiles = new Map();

  const fit = () => {
    const box = { width: grid.clientWidth, height: grid.clientHeight };
    const { columns, rows, line } = fitGrid(tiles.size, tournament.view.terms.table_size, box);
    grid.style.setProperty("--columns", String(columns));
    grid.style.setProperty("--rows", String(rows));
    grid.style.setProperty("--name-line", `${line}px`);
  };
  const resizes = new ResizeObserver(fit);
  resizes.observe(grid);
  tournament.signal.addEventListener("abort", () => {
    resizes.disconnect();
    for (const tile of tiles.values()) tile.remove();
  });

  tournament.render(() => {
    const tables = inView();
    // The old boards go first, or the two pages together would be more than may be watched.
    for (const [room, tile] of tiles) {
      if (tables.some((table) => table.room === room) && !tile.isLost) continue;
      tile.remove();
      tiles.delete(room);
    }
    for (const [index, table] of tables.entries()) {
      const tile = tiles.get(table.room) ?? new Tile(tournament, table);
      tiles.set(table.room, tile);
      tile.show(table);
      if (grid.children[index] !== tile.element) {
        grid.insertBefore(tile.element, grid.children[index] ?? null);
      }
    }
    fit();
  });
  return grid;
}

/** About how wide a text is, given that Japanese is square. @param {string} text */
const emsOf = (text) => [...text].reduce((sum, letter) => sum + (letter < "\u2e80" ? 0.6 : 1), 0);

/** One table: its board, and over it each name with its turn or its result. */
class Tile {
  /** Its room could not be watched, so it is made again at the next change. */
  isLost = false;
  #life = new AbortController();
  #tournament;
  #table;
  #board;
  #seats;

  /** @param {Tournament} tournament @param {TournamentTable} table */
  constructor(tournament, table) {
    const { signal } = this.#life;
    this.#tournament = tournament;
    this.#table = table;
    this.#board = new LiveBoard(table.room, signal);
    this.#board.changed.on(() => this.show(this.#table), signal);
    this.#board.feed.closed.on(() => {
      this.isLost = true;
    }, signal);
    this.#seats = table.players.map((_, seat) => {
      const color = tournament.colorOf(seat);
      const [name, note] = [h("bdi"), h("small")];
      const line = h("p", { class: "wall-seat", "data-color": color }, seatMark(color), name, note);
      return { line, name, note };
    });
    this.element = h(
      "li",
      { "data-room": table.room },
      ...this.#seats.map(({ line }) => line),
      h(
        "div",
        { class: "wall-board" },
        this.#board.element,
        h("strong", { class: "tournament-number" }, String(table.number)),
      ),
    );
  }

  /** @param {TournamentTable} table */
  show(table) {
    this.#table = table;
    const { room } = this.#board.feed;
    this.element.toggleAttribute("data-over", Boolean(table.places));
    for (const [seat, { line, name, note }] of this.#seats.entries()) {
      const isAwaited = !table.places && room?.seats[seat].kind === "open";
      // At three, somebody is home before the table has a result.
      const early = room?.status === "playing" && !room.seats[seat].resigned;
      const place = early && room.last.finished[seat];
      setText(name, this.#tournament.nameOf(table.players[seat]));
      setText(note, resultOf(table, seat) || (place ? t(`place.${place}`) : ""));
      name.style.setProperty("--ems", String(emsOf(line.textContent ?? "")));
      line.toggleAttribute("data-turn", !table.places && room?.turn === seat);
      line.toggleAttribute("data-won", hasWon(table, seat));
      line.toggleAttribute("data-awaited", isAwaited);
    }
  }

  remove() {
    this.#life.abort();
    this.element.remove();
  }
}
