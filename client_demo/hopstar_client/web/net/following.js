/** @import { Failure, Notice, Replies, RoomEvent } from "./protocol.js" */
import { Refusal } from "./connection.js";
import { connection } from "./session.js";

/** @type {Map<string, AbortController>} The latest request about each kind of page. */
const asking = new Map();

/**
 * A connection follows one page of each kind. An earlier request is dropped, as a new socket would
 * repeat it after this one.
 * @template {keyof Replies} Type
 * @param {string} kind @param {Type} type @param {object} fields
 */
function ask(kind, type, fields) {
  asking.get(kind)?.abort();
  const request = new AbortController();
  asking.set(kind, request);
  return connection.request(type, fields, request.signal);
}

/**
 * Follow a page that the server pushes, across lost connections, until `signal` is aborted.
 * @template {keyof Replies} Type
 * @param {object} page
 * @param {Type} page.type The request that reads and follows it.
 * @param {() => object} page.fields
 * @param {[keyof Replies, object]} page.stop The request that ends the following.
 * @param {(reply: Replies[Type]) => void} page.show Given the reply, on each connection.
 * @param {(notice: Notice | RoomEvent) => void} page.hear Given every notice, to pick its own.
 * @param {(failure: Failure) => void} page.refused
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} Asks again, as after `fields` has changed.
 */
export function follow({ type, fields, stop, show, hear, refused }, signal) {
  const read = async () => {
    if (signal.aborted) return;
    try {
      show(await ask(type, type, fields()));
    } catch (error) {
      if (error instanceof Refusal) refused(error.failure);
      else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    }
  };
  connection.changed.on(() => connection.status === "online" && read(), signal);
  connection.messages.on(hear, signal);
  signal.addEventListener("abort", () => ask(type, ...stop).catch(() => {}));
  read();
  return read;
}
