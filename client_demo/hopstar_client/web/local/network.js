/** Whether to do without the server. A moment's break, as at its restart, is waited out. */
import { Emitter } from "../base/emitter.js";
import { connection } from "../net/session.js";

const PATIENCE_MS = 3000;

/** `isOffline` has changed. */
export const networkChanged = new Emitter();
export const isOffline = () => hasGivenUp;

let hasGivenUp = false;
/** @type {number | undefined} */
let timer;

/** Settles once the server has answered, or has been given up. */
export const settled = new Promise((resolve) => {
  connection.greeted.on(resolve);
  networkChanged.on(resolve);
  if (connection.greeting) resolve(null);
});

/** @param {boolean} value */
function giveUp(value) {
  if (hasGivenUp === value) return;
  hasGivenUp = value;
  networkChanged.emit();
}

function follow() {
  if (connection.status === "online") {
    clearTimeout(timer);
    timer = undefined;
    giveUp(false);
  } else if (connection.status === "offline" && !(connection.greeting && navigator.onLine)) {
    giveUp(true);
  } else {
    timer ??= setTimeout(() => giveUp(true), PATIENCE_MS);
  }
}
connection.changed.on(follow);
// The socket would take seconds to notice.
addEventListener("offline", () => connection.wake());
follow();
