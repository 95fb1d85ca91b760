/** @import { Child } from "../../ui/dom.js" */
/** @import { Table } from "../table.js" */
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";

/**
 * A dialog that follows the room. Its controls keep the focus by their ids.
 * @param {Table} table
 * @param {object} dialog
 * @param {string} dialog.title
 * @param {() => unknown} dialog.subject It is drawn again when this changes, and closed by null.
 * @param {() => Child[]} dialog.draw
 */
export function openLive(table, { title, subject, draw }) {
  const body = h("div", { class: "stack" });
  const dialog = openDialog(title, body);
  const life = new AbortController();
  dialog.addEventListener("close", () => life.abort());
  table.signal.addEventListener("abort", () => dialog.close(), { signal: life.signal });
  const redraw = () => {
    const focused = body.contains(document.activeElement) && document.activeElement?.id;
    fill(body, ...draw());
    if (focused) (document.getElementById(focused) ?? dialog.querySelector("button"))?.focus();
  };
  let shown = "";
  table.render(() => {
    const now = JSON.stringify(subject());
    if (now === "null") dialog.close();
    else if (now !== shown) redraw();
    shown = now;
  }, life.signal);
  return { redraw, close: () => dialog.close(), signal: life.signal };
}
