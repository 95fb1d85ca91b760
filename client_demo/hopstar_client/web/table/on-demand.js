/** @import { Table } from "./table.js" */
import { loadBundle, t } from "../base/i18n.js";
import { connection } from "../net/session.js";
import { toast } from "../ui/notices.js";

/**
 * A module that few tables need, with its bundle; or null if it failed or the person has left.
 * @template Module
 * @param {Table} table @param {string} bundle @param {() => Promise<Module>} load
 */
export async function loadComponent({ signal }, bundle, load) {
  // A browser never retries a failed module, so wait until the connection is back.
  while (connection.status !== "online" && !connection.local) {
    await new Promise((resolve) => connection.changed.on(resolve, signal));
  }
  try {
    const [module] = await Promise.all([load(), loadBundle(bundle)]);
    return signal.aborted ? null : module;
  } catch {
    toast(t("table.load_failed"));
    return null;
  }
}

/** The dialogs about the people, their seats, the link and the settings. @param {Table} table */
export const loadSeating = (table) =>
  loadComponent(table, "table/seating", async () => {
    const [dialogs] = await Promise.all([
      import("./seating/dialogs.js"),
      loadBundle("table/waiting"),
    ]);
    return dialogs;
  });
