/** @import { ScreenContext } from "../base/navigation.js" */

/**
 * @typedef {object} Route
 * @property {RegExp} pattern Tried on the path and hash together.
 * @property {string} bundle The folder of its strings and styles.
 * @property {"table" | "room" | "away"} [place] Whether it is a room's table, is about a room, or is
 *   away from every table. Any other screen keeps the seat at the table that it was reached from.
 * @property {"create" | "lobby" | "match" | "nothing"} [needs] The right without which it is not
 *   shown. By default that is "play".
 * @property {() => Promise<{mount(context: ScreenContext): void | Promise<void>}>} load
 */

/** @type {Route[]} */
export const ROUTES = [
  {
    pattern: /^\/r\/([^#/]*)/,
    bundle: "table",
    place: "table",
    load: () => import("../screens/table/screen.js"),
  },
  {
    pattern: /#\/new(?:\/(?!club\/)(\w+))?(?:\/([\w/-]+))?$/,
    bundle: "screens/setup",
    needs: "create",
    load: () => import("../screens/setup/screen.js"),
  },
  {
    pattern: /#\/help(?:\/(\w+))?$/,
    bundle: "screens/help",
    load: () => import("../screens/help/screen.js"),
  },
  {
    pattern: /#\/games(?:\/([\w/-]+))?$/,
    bundle: "screens/picker",
    needs: "create",
    load: () => import("../screens/picker/screen.js"),
  },
  {
    pattern: /#\/lobby$/,
    bundle: "screens/lobby",
    needs: "lobby",
    load: () => import("../screens/lobby/screen.js"),
  },
  {
    pattern: /#\/match(?:\/(\w+))?$/,
    bundle: "screens/lobby",
    needs: "match",
    load: () => import("../screens/lobby/match.js"),
  },
  {
    pattern: /#\/replay\/([^/]*)(?:\/(\d+))?\/?$/,
    bundle: "replay",
    place: "room",
    load: () => import("../screens/replay/screen.js"),
  },
  {
    pattern: /#\/review\/([^/]*)(?:\/(\d)\/(\d+))?\/?$/,
    bundle: "screens/review",
    place: "room",
    load: () => import("../screens/review/screen.js"),
  },
  {
    pattern: /#\/analysis(?:\/(\w+))?(?:\?(.*))?$/,
    bundle: "screens/analysis",
    load: () => import("../screens/analysis/screen.js"),
  },
  {
    pattern: /#\/record$/,
    bundle: "screens/record",
    load: () => import("../screens/record/screen.js"),
  },
  {
    pattern: /#\/record\/(\d+)$/,
    bundle: "replay",
    load: () => import("../screens/record/replay.js"),
  },
  {
    pattern: /#\/ratings(?:\/(\w+))?(?:\/(\w+))?$/,
    bundle: "screens/ratings",
    load: () => import("../screens/ratings/screen.js"),
  },
  {
    pattern: /#\/record\/review(?:\/(\d)\/(\d+))?$/,
    bundle: "screens/review",
    load: () => import("../screens/review/record.js"),
  },
  {
    pattern: /#\/local$/,
    bundle: "screens/local",
    load: () => import("../screens/local/screen.js"),
  },
  {
    pattern: /#\/puzzles(?:\/(\w+))?(?:\/([^/]+))?\/?$/,
    bundle: "screens/puzzles",
    load: () => import("../screens/puzzles/screen.js"),
  },
  {
    pattern: /#\/history$/,
    bundle: "screens/history",
    load: () => import("../screens/history/screen.js"),
  },
  {
    pattern: /#\/devices(?:\/(back))?$/,
    bundle: "screens/devices",
    needs: "nothing",
    load: () => import("../screens/devices/screen.js"),
  },
  {
    pattern: /#\/link(?:\/([^/]*))?\/?$/,
    bundle: "screens/devices",
    load: () => import("../screens/devices/link.js"),
  },
  {
    pattern: /#\/clubs$/,
    bundle: "screens/clubs",
    load: () => import("../screens/clubs/list.js"),
  },
  {
    pattern: /#\/club\/([^/]*)(?:\/(\w+))?\/?$/,
    bundle: "screens/clubs",
    load: () => import("../screens/clubs/screen.js"),
  },
  {
    pattern: /#\/join\/([^/]*)\/?$/,
    bundle: "screens/clubs",
    load: () => import("../screens/clubs/join.js"),
  },
  {
    pattern: /#\/card(?:\/([^/]*))?\/?$/,
    bundle: "screens/clubs",
    load: () => import("../screens/clubs/card.js"),
  },
  {
    pattern: /#\/new-tournament(?:\/([^/]*))?\/?$/,
    bundle: "screens/tournaments",
    needs: "create",
    load: () => import("../screens/tournaments/setup.js"),
  },
  {
    pattern: /#\/tournament\/([^/]*)(?:\/(\w+))?\/?$/,
    bundle: "screens/tournaments",
    load: () => import("../screens/tournaments/screen.js"),
  },
  {
    pattern: /#\/projector\/([^/]*)\/?$/,
    bundle: "screens/tournaments",
    place: "away",
    load: () => import("../screens/tournaments/projector.js"),
  },
  {
    pattern: /#\/blocked$/,
    bundle: "screens/safety",
    load: () => import("../screens/safety/blocked.js"),
  },
  {
    pattern: /#\/invitation\/([^/]*)\/?$/,
    bundle: "screens/safety",
    load: () => import("../screens/safety/invitation.js"),
  },
  {
    pattern: /#\/operator(?:\/([^/]*))?\/?$/,
    bundle: "screens/operator",
    needs: "nothing",
    load: () => import("../screens/operator/screen.js"),
  },
  {
    pattern: /#\/offline$/,
    bundle: "screens/offline",
    needs: "nothing",
    load: () => import("../screens/offline/screen.js"),
  },
  {
    pattern: /#\/changes$/,
    bundle: "screens/changes",
    needs: "nothing",
    load: () => import("../screens/changes/screen.js"),
  },
  {
    pattern: /^/,
    bundle: "screens/home",
    place: "away",
    load: () => import("../screens/home/screen.js"),
  },
];
