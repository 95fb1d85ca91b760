/** @import { Game } from "../../games/game.js" */
/** @import { Listing, Seat } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { nameClock } from "../../base/time-text.js";
import { connection } from "../../net/session.js";
import { colorName, seatMark } from "../../ui/colors.js";
import { fill, h, setText } from "../../ui/dom.js";
import { cpuName, legible } from "../../ui/names.js";
import { busyWith } from "../../ui/refusals.js";

const NO_BREAK_SPACE = "\u00a0";

/** The lobby's rows. Each stays in place while its room changes, under a finger or the focus. */
export class ListingList {
  element = h("ul", { class: "listings" });
  /** @type {Map<string, ReturnType<typeof listingRow>>} */
  #rows = new Map();
  #games;
  #signal;

  /** @param {Game[]} games @param {AbortSignal} signal */
  constructor(games, signal) {
    this.#games = new Map(games.map((game) => [game.id, game]));
    this.#signal = signal;
  }

  /** @param {Listing[]} listings */
  show(listings) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const listing of listings) {
      const game = this.#games.get(listing.game);
      if (!game) continue;
      const row = old.get(listing.room) ?? listingRow(listing.room, game, this.#signal);
      row.draw(listing);
      this.#rows.set(listing.room, row);
    }
    for (const [room, row] of old) if (!this.#rows.has(room)) row.element.remove();
    for (const [index, { element }] of [...this.#rows.values()].entries()) {
      const there = this.element.children.item(index);
      if (there !== element) this.element.insertBefore(element, there);
    }
  }
}

/** @param {string} room @param {Game} game @param {AbortSignal} signal */
function listingRow(room, game, signal) {
  const title = h("h2", { id: `listing-${room}` }, t(`${game.id}.name`));
  const details = h("p", { class: "note" });
  const seats = h("div", { class: "listing-seats" });
  const onclick = busyWith(async () => {
    await connection.request("join", { room }, signal);
    navigate(`/r/${room}`);
  });
  const described = { "aria-describedby": title.id };
  const join = h("button", { class: "button primary", onclick, ...described }, t("lobby.join"));
  const watch = h("a", { class: "button", href: `/r/${room}`, ...described });
  const ways = h("div", { class: "listing-ways" }, join, watch);
  return {
    element: h("li", { class: "listing card", "data-room": room }, title, details, seats, ways),
    /** @param {Listing} listing */
    draw(listing) {
      const me = connection.greeting?.player;
      const isMine = listing.seats.some((seat) => seat.kind === "person" && seat.player === me);
      join.hidden = isMine || !listing.seats.some(isFree);
      setText(watch, t(isMine ? "lobby.return" : "lobby.watch"));
      setText(details, describe(listing, game));
      fill(seats, ...listing.seats.map((seat, at) => seatChip(seat, game.sides?.[at])));
    },
  };
}

/** @param {Seat} seat */
const isFree = ({ kind, player, offered }) => (kind === "open" && !player) || offered;

/** @param {Listing} listing @param {Game} game */
function describe({ status, ply, options, clock, watching }, game) {
  const rules = game.nameRules(options);
  return [
    status === "waiting" ? t("lobby.waiting") : t("lobby.move", { count: ply + 1 }),
    rules !== t(`${game.id}.name`) && rules,
    clock && nameClock(clock).replaceAll(" ", NO_BREAK_SPACE),
    watching > 0 && t("lobby.watching", { count: watching }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Seat} seat @param {string} [side] */
function seatChip(seat, side) {
  const color = side ?? seat.color;
  const cpu = seat.kind === "cpu" && cpuName(seat.level);
  const name = isFree(seat) ? t("lobby.free") : cpu || legible(seat.name) || colorName(color);
  return h(
    "span",
    { class: isFree(seat) ? "free" : null },
    seatMark(color),
    h("bdi", {}, name),
    seat.bot && h("small", {}, t("lobby.bot")),
  );
}
