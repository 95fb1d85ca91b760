/** What the player belongs to and may do. Until `hello` is answered, it is as on the last visit. */
/** @import { Access } from "./protocol.js" */
import { Emitter } from "../base/emitter.js";
import { PROFILE } from "../base/profiles.js";
import { Saved } from "../base/storage.js";
import { connection } from "./session.js";

/** @type {Required<Access>} */
const NONE = { clubs: [], card: "", tournaments: [], organises: [], blocked: [], denied: {} };

/** @param {any} told */
function isAccess(told) {
  const { clubs, tournaments, organises, blocked, denied } = { ...NONE, ...told };
  const lists = [clubs, tournaments, organises, blocked];
  return Boolean(denied) && lists.every((list) => Array.isArray(list) && list.every(Boolean));
}

const saved = new Saved("access", /** @type {Access} */ ({}), isAccess, PROFILE);
let current = { ...NONE, ...saved.get() };

export const access = () => current;
export const accessChanged = new Emitter();

/** Settles once `access` is the server's word, and no longer the last visit's. */
export const accessKnown = new Promise((resolve) => connection.greeted.on(resolve));

/** @param {string | null | undefined} code A club's. */
export const membershipOf = (code) => current.clubs.find(({ club }) => club === code);

/** @param {string | null | undefined} code A club's or a tournament's. */
export const organises = (code) => current.organises.includes(code ?? "");

/** @param {Access} told */
function update(told = {}) {
  const next = { ...NONE, ...told };
  if (JSON.stringify(next) === JSON.stringify(current)) return;
  current = next;
  saved.set(told);
  accessChanged.emit();
}
connection.greeted.on((greeting) => update(greeting.access));
connection.messages.on((notice) => notice.type === "access" && update(notice.access));
