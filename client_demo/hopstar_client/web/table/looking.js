/** @import { Table } from "./table.js" */
import { notified } from "../base/preferences.js";
import { Feed } from "../net/feed.js";
import { connection } from "../net/session.js";

/**
 * The server notifies nobody who is watching, and a hidden page may keep its socket for hours. So
 * it stops watching, unless no device is notified: then its title and tune are all that can call.
 * @param {Table} table
 */
export async function watchOnlyInView({ signal }) {
  let isNotifiedElsewhere = false;
  const update = () => Feed.rest(document.hidden && (notified.get().on || isNotifiedElsewhere));
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => Feed.rest(false));
  const account = await connection.request("account", {}, signal).catch(() => null);
  isNotifiedElsewhere = Boolean(account?.devices.some((one) => one.notified && !one.current));
  if (!signal.aborted) update();
}
