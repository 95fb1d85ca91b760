/** Playing with no network. The page imports this only if the browser has the download. */
/** @import { Choices } from "../games/choices.js" */
/** @import { Ladder } from "../games/game.js" */
import { loadBundle } from "../base/i18n.js";
import { FRONT_GAME, loadGame } from "../games/registry.js";
import { isLocal } from "../net/room.js";
import { connection, playerChanged, playerName } from "../net/session.js";
import { toast } from "../ui/notices.js";
import { explain } from "../ui/refusals.js";
import { isOffline, networkChanged, settled } from "./network.js";
import { sendAll, uploaded } from "./outbox.js";
import { awaitNetwork, offlineRow } from "./pages.js";
import { localLevel } from "./plans.js";
import { prepare } from "./prepare.js";
import { route, worker } from "./routing.js";

const SETTLED_MS = 5000;

/** @typedef {ReturnType<typeof facade>} Local */

/**
 * What the rest of the page needs of this folder. It reaches that as `connection.local`, so that
 * other browsers fetch none of it.
 * @param {Ladder} [ladder] That of the first page's game.
 */
const facade = (ladder) => ({
  request: route,
  /** @param {string} code */
  at: (code) => (isLocal(code) ? worker : null),
  isOffline,
  changed: networkChanged,
  settled,
  uploaded,
  awaitNetwork,
  offlineRow,
  localLevel,
  /** The first page's game, as it can be played now. @param {Choices} choices @returns {Choices} */
  fit: (choices) =>
    isOffline() ? { ...choices, level: localLevel(ladder, choices.level), rated: false } : choices,
});

export async function start() {
  // Python starts while the person is still choosing.
  const warmUp = () => isOffline() && worker.start().catch(() => {});
  networkChanged.on(warmUp);
  warmUp();
  playerName.changed.on(() => worker.greetAgain());
  playerChanged.on(() => worker.greetAgain());
  worker.troubles.on((reason) => toast(explain({ code: "unavailable", reason, message: "" })));

  const [game] = await Promise.all([loadGame(FRONT_GAME), loadBundle("local")]);
  connection.local = facade(await game.loadLadder?.());
  connection.changed.on(sendAll);
  worker.ended.on(sendAll);
  sendAll();
  // An update leaves the bytecode behind. Without it a start is only slower.
  setTimeout(() => isOffline() || prepare().catch(() => {}), SETTLED_MS);
}
