/** Settles which one of a browser's tabs goes to a table. */
import { PROFILE } from "../../base/profiles.js";
import { inheritedRoom } from "../sitting.js";

const LISTEN_MS = 150;

// Web Locks would do this, but is withheld over plain HTTP, as on a school's own network.
const channel = new BroadcastChannel(`hopstar.calls.${PROFILE}`);
let usedAt = Math.random();

for (const type of ["pointerdown", "keydown", "focus"]) {
  addEventListener(type, () => {
    usedAt = Date.now() + Math.random();
  });
}

channel.addEventListener("message", ({ data: { room, bid } }) => {
  if (bid !== Infinity && room === inheritedRoom()) channel.postMessage({ room, bid: Infinity });
});

/**
 * Whether this tab should go: no other sits there, and none that was used later wants to.
 * @param {string} room
 */
export async function winsTable(room) {
  const bid = usedAt;
  let isOutbid = false;
  /** @param {MessageEvent} message */
  const hear = ({ data }) => {
    if (data.room !== room) return;
    if (data.bid > bid) isOutbid = true;
    // The other tab may have begun to listen after this one's bid.
    else if (data.bid < bid) channel.postMessage({ room, bid });
  };
  channel.addEventListener("message", hear);
  channel.postMessage({ room, bid });
  await new Promise((resolve) => setTimeout(resolve, LISTEN_MS));
  channel.removeEventListener("message", hear);
  return !isOutbid;
}
