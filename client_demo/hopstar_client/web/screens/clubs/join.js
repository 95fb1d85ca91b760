/** @import { ScreenContext } from "../../base/navigation.js" */

/** @param {ScreenContext} context */
export function mount({ root }) {
  root.replaceChildren();
}
