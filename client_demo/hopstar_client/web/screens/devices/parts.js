/** What the cards of these screens are made of. */
/** @import { Child } from "../../ui/dom.js" */
/** @import { IconName } from "../../ui/icons.js" */
import { t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { LEAVE_LINE, shareable } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { qrCode } from "../../ui/qr.js";
import { busyWith } from "../../ui/refusals.js";

/** @param {string} title @param {string} note @param {Child[]} content */
export const card = (title, note, ...content) =>
  h(
    "section",
    { class: "card stack" },
    h("div", {}, h("h2", {}, title), h("p", { class: "note" }, note)),
    ...content,
  );

/** @param {IconName} picture @param {string} label @param {() => Promise<unknown>} run @param {string} [kind] */
export const action = (picture, label, run, kind = "") =>
  h("button", { class: `button ${kind}`, onclick: busyWith(run) }, icon(picture), label);

/**
 * A device or a way back.
 * @param {IconName} picture @param {string} name @param {(string | false)[]} facts
 * @param {() => Promise<unknown>} [remove]
 */
export function listItem(picture, name, facts, remove) {
  const label = t("devices.remove.named", { name });
  return h(
    "li",
    {},
    icon(picture),
    h("span", {}, h("bdi", {}, name), " ", h("small", {}, facts.filter(Boolean).join(" · "))),
    remove &&
      h(
        "button",
        { class: "quiet", "aria-label": label, onclick: busyWith(remove) },
        t("devices.remove"),
      ),
  );
}

/** @param {number | null} at */
export const added = (at) => at !== null && t("devices.added", { day: nameDay(at) });

/** A code to type or scan on another device. @param {string} code @param {AbortSignal} signal */
export function codeToCarry(code, signal) {
  const bare = code.replace(/[\s-]/g, "");
  const groups = (bare.match(/.{1,4}/g) ?? []).flatMap((group) => [h("span", {}, group), " "]);
  return h(
    "div",
    { class: "carried-code" },
    qrCode(shareable(`/${LEAVE_LINE}#/link/${bare}`).url, signal),
    h("strong", { translate: "no", "data-long": bare.length > 8 }, ...groups),
  );
}
