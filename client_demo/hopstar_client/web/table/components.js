/** @import { Table } from "./table.js" */
import { profiles } from "../base/profiles.js";
import { connection } from "../net/session.js";
import { actions } from "./actions.js";
import { clocks } from "./clocks.js";
import { commentary } from "./commentary.js";
import { cover } from "./cover.js";
import { hint } from "./hint.js";
import { membership } from "./membership.js";
import { menu } from "./menu.js";
import { offers } from "./offers.js";
import { loadComponent } from "./on-demand.js";
import { result } from "./result.js";
import { seatNews } from "./seat-news.js";
import { seats } from "./seats.js";
import { status } from "./status.js";

/** @typedef {(table: Table) => unknown} Component */

/**
 * Each component is called once with the table, in this order, and draws itself in the table's
 * slots.
 * @type {Component[]}
 */
export const COMPONENTS = [
  seats,
  clocks,
  status,
  actions,
  hint,
  offers,
  cover,
  result,
  menu,
  commentary,
  seatNews,
  membership,
];

/**
 * Those that the first board does without. Each is fetched once it is wanted.
 * @type {{bundle: string, when(table: Table): unknown, load(): Promise<Component>}[]}
 */
const OPTIONAL = [
  {
    bundle: "table",
    when: ({ room }) => room.ply || room.status === "ended",
    load: async () => (await import("./rematch.js")).rematch,
  },
  {
    bundle: "table",
    when: () => profiles.get().length > 1,
    load: async () => (await import("./others-seat.js")).othersSeat,
  },
  {
    bundle: "table/waiting",
    when: ({ room }) => room.status === "waiting" || room.seats.some(({ late }) => late),
    load: async () => (await import("./waiting/waiting.js")).waiting,
  },
  {
    bundle: "table/organised",
    when: ({ room: { settings } }) => settings.club || settings.tournament,
    load: async () => (await import("./organised/organised.js")).organised,
  },
  {
    bundle: "table",
    when: ({ room }) => room.settings.tournament,
    load: async () => (await import("./tournament/component.js")).tournamentBar,
  },
  {
    bundle: "table/rated",
    when: ({ room }) => room.settings.rated,
    load: async () => (await import("./rated/rated.js")).rated,
  },
  {
    bundle: "table/chat",
    when: (table) => table.hasCompany || table.feed.chat.size > 0,
    load: async () => (await import("./chat/chat.js")).chat,
  },
  {
    bundle: "table/race",
    when: ({ room }) => room.seats.length === 1,
    load: async () => (await import("./race/records.js")).records,
  },
  {
    bundle: "local",
    when: (table) => connection.local && !table.isLocal,
    load: async () => (await import("./going-on.js")).goingOn,
  },
  {
    bundle: "ui/push",
    when: (table) => table.isSlow,
    load: async () => (await import("./notify.js")).notify,
  },
];

/**
 * Fetch the optional components that the table begins with, so that none moves the board later.
 * @param {Table} table
 * @returns {Promise<Component[]>} Those, and for each of the others one that waits to fetch it.
 */
export function optionalComponents(table) {
  return Promise.all(
    OPTIONAL.map(async ({ bundle, when, load }) => {
      const fetched = async () => (await loadComponent(table, bundle, load)) ?? (() => {});
      if (when(table)) return fetched();
      let isFetched = false;
      return () =>
        table.render(async () => {
          if (isFetched || !when(table)) return;
          isFetched = true;
          (await fetched())(table);
        });
    }),
  );
}
