/** @import { Table } from "./table.js" */
import { actions } from "./actions.js";
import { clocks } from "./clocks.js";
import { commentary } from "./commentary.js";
import { cover } from "./cover.js";
import { hint } from "./hint.js";
import { membership } from "./membership.js";
import { menu } from "./menu.js";
import { offers } from "./offers.js";
import { fetchPart } from "./on-demand.js";
import { rematch } from "./rematch.js";
import { result } from "./result.js";
import { seatNews } from "./seat-news.js";
import { seats } from "./seats.js";
import { status } from "./status.js";
import { waiting } from "./waiting.js";

/**
 * Each part is called once with the table, in this order, and draws itself in the table's slots.
 * @type {((table: Table) => unknown)[]}
 */
export const PARTS = [
  seats,
  clocks,
  status,
  waiting,
  actions,
  chatInCompany,
  hint,
  offers,
  cover,
  result,
  rematch,
  menu,
  commentary,
  seatNews,
  membership,
];

/** The chat is fetched once there is somebody to talk to. @param {Table} table */
function chatInCompany(table) {
  let isFetched = false;
  table.render(async () => {
    const isWanted = table.hasCompany || table.feed.chat.size > 0;
    if (isFetched || !isWanted) return;
    isFetched = true;
    (await fetchPart(table, "table/chat", () => import("./chat/chat.js")))?.chat(table);
  });
}
