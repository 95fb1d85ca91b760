/** @import { Table } from "./table.js" */
import { actions } from "./actions.js";
import { commentary } from "./commentary.js";
import { invitation } from "./invitation.js";
import { membership } from "./membership.js";
import { result } from "./result.js";
import { seats } from "./seats.js";
import { status } from "./status.js";

/**
 * Each part is called once with the table, in this order, and draws itself in the table's slots.
 * @type {((table: Table) => unknown)[]}
 */
export const PARTS = [seats, status, invitation, actions, result, commentary, membership];
