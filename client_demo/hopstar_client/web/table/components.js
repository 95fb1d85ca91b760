/** @import { Table } from "./table.js" */
import { actions } from "./actions.js";
import { clocks } from "./clocks.js";
import { commentary } from "./commentary.js";
import { cover } from "./cover.js";
import { hint } from "./hint.js";
import { membership } from "./membership.js";
import { menu } from "./menu.js";
import { offers } from "./offers.js";
import { loadComponent } from "./on-demand.js";
import { othersSeat } from "./others-seat.js";
import { rematch } from "./rematch.js";
import { result } from "./result.js";
import { seatNews } from "./seat-news.js";
import { seats } from "./seats.js";
import { status } from "./status.js";
import { waiting } from "./waiting.js";

/**
 * Each component is called once with the table, in this order, and draws itself in the table's
 * slots.
 * @type {((table: Table) => unknown)[]}
 */
export const COMPONENTS = [
  seats,
  clocks,
  status,
  waiting,
  actions,
  lazyChat,
  hint,
  offers,
  cover,
  result,
  rematch,
  menu,
  commentary,
  seatNews,
  othersSeat,
  lazyNotify,
  membership,
];

/** The chat is fetched once there is somebody to talk to. @param {Table} table */
function lazyChat(table) {
  let isFetched = false;
  table.render(async () => {
    const isWanted = table.hasCompany || table.feed.chat.size > 0;
    if (isFetched || !isWanted) return;
    isFetched = true;
    (await loadComponent(table, "table/chat", () => import("./chat/chat.js")))?.chat(table);
  });
}

/** Only a slow game asks about notifications. @param {Table} table */
async function lazyNotify(table) {
  if (table.isSlow)
    (await loadComponent(table, "ui/push", () => import("./notify.js")))?.notify(table);
}
