/** What only makes a start quicker. Any of it may be missing, so a failure counts as that. */
import { Database, DERIVED_DATABASE, resultOf } from "../base/databases.js";

const database = new Database(DERIVED_DATABASE, ["values"]);

/** @param {string} key @returns {Promise<any>} */
export const recall = (key) =>
  database.transact("readonly", ({ values }) => resultOf(values.get(key))).catch(() => undefined);

/** @param {Record<string, unknown>} kept */
export const remember = (kept) =>
  database
    .transact("readwrite", ({ values }) => {
      for (const [key, value] of Object.entries(kept)) values.put(value, key);
    })
    .catch(() => {});
