/**
 * @typedef {object} Visit
 * @property {HTMLElement} root Where the screen draws itself.
 * @property {(string | undefined)[]} params The groups of the route's pattern.
 * @property {AbortSignal} signal Aborted when the person leaves the screen.
 *
 * @typedef {object} Route
 * @property {RegExp} pattern Tried on the path and hash together.
 * @property {string} area
 * @property {() => Promise<{mount(visit: Visit): void | Promise<void>}>} load
 */

/** @type {Route[]} */
export const ROUTES = [
  { pattern: /^\/r\/([^#/]*)/, area: "table", load: () => import("../table/screen.js") },
  {
    pattern: /#\/new(?:\/(\w+))?(?:\/(\w+))?$/,
    area: "setup",
    load: () => import("../setup/screen.js"),
  },
  { pattern: /#\/help(?:\/(\w+))?$/, area: "help", load: () => import("../help/screen.js") },
  { pattern: /#\/changes$/, area: "changes", load: () => import("../changes/screen.js") },
  { pattern: /^/, area: "home", load: () => import("../home/screen.js") },
];
