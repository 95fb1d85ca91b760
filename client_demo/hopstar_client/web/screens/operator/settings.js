/** @import { Desk } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { attempt } from "../../ui/refusals.js";
import { invitations } from "./invitations.js";
import { note, section, ticked } from "./parts.js";
import { words } from "./words.js";

const SWITCHES = ["lobby", "quick_match", "invitation_only"];

/** @param {Desk} desk @param {AbortSignal} signal */
export async function settings(desk, signal) {
  const [policy, invited] = await Promise.all([desk.ask("settings"), invitations(desk, signal)]);
  const switches = SWITCHES.map((name) => switchFor(desk, name, policy[name]));
  return [section(t("operator.switches"), ...switches), invited, words(desk, policy.words)];
}

/** @param {Desk} desk @param {string} name @param {boolean} isOn */
function switchFor(desk, name, isOn) {
  const change = async () => {
    box.disabled = true;
    try {
      await desk.ask("switch", { name, on: box.checked });
      isOn = box.checked;
      toast(t("operator.saved"));
    } finally {
      Object.assign(box, { checked: isOn, disabled: false }).focus();
    }
  };
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked: isOn, onchange: () => attempt(change()) });
  const label = ticked(t(`operator.switch.${name}`), box);
  return h("div", {}, label, note(t(`operator.switch.${name}.note`)));
}
