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
  { pattern: /#\/games(?:\/(\w+))?$/, area: "picker", load: () => import("../picker/screen.js") },
  { pattern: /#\/lobby$/, area: "lobby", load: () => import("../lobby/screen.js") },
  { pattern: /#\/match(?:\/(\w+))?$/, area: "lobby", load: () => import("../lobby/match.js") },
  {
    pattern: /#\/replay\/([^/]*)(?:\/(\d+))?\/?$/,
    area: "replay",
    load: () => import("../replay/screen.js"),
  },
  { pattern: /#\/review\/([^/]*)\/?$/, area: "review", load: () => import("../review/screen.js") },
  { pattern: /#\/record$/, area: "record", load: () => import("../record/screen.js") },
  {
    pattern: /#\/record\/(\d+)$/,
    area: "replay",
    load: () => import("../replay/record-screen.js"),
  },
  { pattern: /#\/changes$/, area: "changes", load: () => import("../changes/screen.js") },
  { pattern: /^/, area: "home", load: () => import("../home/screen.js") },
];
