/** @import { Visit } from "../base/navigation.js" */

/**
 * @typedef {object} Route
 * @property {RegExp} pattern Tried on the path and hash together.
 * @property {string} area The folder of its strings and styles.
 * @property {() => Promise<{mount(visit: Visit): void | Promise<void>}>} load
 */

/** @type {Route[]} */
export const ROUTES = [
  { pattern: /^\/r\/([^#/]*)/, area: "table", load: () => import("../screens/table/screen.js") },
  {
    pattern: /#\/new(?:\/(\w+))?(?:\/(\w+))?$/,
    area: "screens/setup",
    load: () => import("../screens/setup/screen.js"),
  },
  {
    pattern: /#\/help(?:\/(\w+))?$/,
    area: "screens/help",
    load: () => import("../screens/help/screen.js"),
  },
  {
    pattern: /#\/games(?:\/(\w+))?$/,
    area: "screens/picker",
    load: () => import("../screens/picker/screen.js"),
  },
  { pattern: /#\/lobby$/, area: "screens/lobby", load: () => import("../screens/lobby/screen.js") },
  {
    pattern: /#\/match(?:\/(\w+))?$/,
    area: "screens/lobby",
    load: () => import("../screens/lobby/match.js"),
  },
  {
    pattern: /#\/replay\/([^/]*)(?:\/(\d+))?\/?$/,
    area: "replay",
    load: () => import("../screens/replay/screen.js"),
  },
  {
    pattern: /#\/review\/([^/]*)\/?$/,
    area: "screens/review",
    load: () => import("../screens/review/screen.js"),
  },
  {
    pattern: /#\/record$/,
    area: "screens/record",
    load: () => import("../screens/record/screen.js"),
  },
  {
    pattern: /#\/record\/(\d+)$/,
    area: "replay",
    load: () => import("../screens/record/replay.js"),
  },
  {
    pattern: /#\/changes$/,
    area: "screens/changes",
    load: () => import("../screens/changes/screen.js"),
  },
  { pattern: /^/, area: "screens/home", load: () => import("../screens/home/screen.js") },
];
