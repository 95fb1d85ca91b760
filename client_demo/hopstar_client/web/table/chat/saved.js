import { t } from "../../base/i18n.js";
import { PROFILE } from "../../base/profiles.js";
import { Saved } from "../../base/storage.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

const MAX_ROOMS = 12;

export const muted = new Saved("chat_muted", false, (on) => typeof on === "boolean", PROFILE);

const read = new Saved(
  "chat_read",
  /** @type {[string, number][]} */ ([]),
  (list) =>
    list.every((/** @type {any} */ entry) => Array.isArray(entry) && Number.isFinite(entry[1])),
  PROFILE,
);

/** The time of the last line that was read in a room. @param {string} room */
export const readUpTo = (room) => read.get().find(([code]) => code === room)?.[1] ?? 0;

/** @param {string} room @param {number} at */
export function markRead(room, at) {
  const others = read.get().filter(([code]) => code !== room);
  read.set([[room, at], ...others.slice(0, MAX_ROOMS - 1)]);
}

/** @param {AbortSignal} signal */
export function muteButton(signal) {
  const onclick = () => muted.set(!muted.get());
  const button = h("button", { class: "quiet chat-mute", onclick }, icon("mute"), t("chat.mute"));
  const draw = () => button.setAttribute("aria-pressed", String(muted.get()));
  draw();
  muted.changed.on(draw, signal);
  return button;
}
