/** @import { Table } from "./table.js" */
import { loadArea, t } from "../base/areas.js";
import { connection } from "../net/session.js";
import { toast } from "../ui/notices.js";

/**
 * A module that few tables need, with its area; or null if it failed or the person has left.
 * @template Module
 * @param {Table} table @param {string} area @param {() => Promise<Module>} load
 */
export async function fetchPart({ signal }, area, load) {
  // A module that has failed once is never fetched again, so don't try without a network.
  while (connection.status !== "online") {
    await new Promise((resolve) => connection.changed.on(resolve, signal));
  }
  try {
    const [module] = await Promise.all([load(), loadArea(area)]);
    return signal.aborted ? null : module;
  } catch {
    toast(t("table.load_failed"));
    return null;
  }
}

/** The dialogs about who sits where, and the room's settings. @param {Table} table */
export const fetchSeating = (table) =>
  fetchPart(table, "table/seating", () => import("./seating/dialogs.js"));
