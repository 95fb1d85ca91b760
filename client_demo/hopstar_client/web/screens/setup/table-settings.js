/** @import { Choices } from "../../games/choices.js" */
/** @import { Form } from "./form.js" */
import { t } from "../../base/i18n.js";
import { nameClock, nameDuration } from "../../base/time-text.js";
import { SETTINGS, settingsOf, USUAL_COVER } from "../../games/choices.js";
import { chatMode } from "../../table/settings-text.js";
import { question } from "./fields.js";

/** @typedef {keyof typeof SETTINGS} Name */

const UNRATED_ONLY = ["cover", "hints"];

/** @param {Name} name @param {string | number | boolean} value */
function label(name, value) {
  if (typeof value !== "number") return t(`setup.${name}.${value}`);
  return value ? nameDuration(1000 * value) : t(name === "cover" ? "setup.never" : "setup.none");
}

/** The settings that matter with these opponents. @param {Choices} choices @returns {Name[]} */
function asked({ mode, pace, clock }) {
  if (mode === "friends" && pace === "slow") return ["public", "chat", "hints"];
  /** @type {Name[]} */
  const timing = clock === "move" ? ["limit"] : clock === "total" ? ["total", "increment"] : [];
  /** @type {Name[]} */
  const company =
    mode === "friends" ? ["cover", "public", "chat", "hints"] : mode === "device" ? ["hints"] : [];
  return ["clock", ...timing, ...company];
}

/** The table's chat, if this were chosen. @param {Form} form @param {unknown} chat */
const chatAt = ({ club }, chat) =>
  /** @type {Choices["chat"]} */ (chatMode({ chat: String(chat), club: club || null }));

/** @param {Form} form @param {(changes: Partial<Choices>) => void} change */
export function settingFields(form, change) {
  const choices = { ...form.choices, chat: chatAt(form, form.choices.chat) };
  const ask = question(choices, change);
  const { cover_turns: count = 0, rated } = settingsOf(choices);
  /** @type {Partial<Record<Name, string>>} */
  const notes = {
    // No CPU moves for anybody in a rated game.
    clock: t(`setup.clock.${rated && choices.clock === "move" ? "total" : choices.clock}.note`),
    cover: choices.cover
      ? t(count ? "setup.cover.turns" : "setup.cover.note", { count })
      : t("setup.cover.off"),
    public: t(`setup.public.${choices.public}.note`),
    hints: t("setup.hints.note"),
  };
  const names = asked(choices).filter(
    (name) => (name !== "public" || form.mayList) && !(rated && UNRATED_ONLY.includes(name)),
  );
  return names.map((name) => {
    const options = SETTINGS[name]
      .filter((value) => name !== "chat" || chatAt(form, value) === value)
      .map((value) => ({ value, label: label(name, value) }));
    return ask(name, options, notes[name]);
  });
}

/** A one-line summary of the collapsed settings. @param {Form} form */
export function summarise(form) {
  const { choices } = form;
  const { pace, clock, cover_after_ms, chat, hints, public: isPublic } = settingsOf(choices);
  return [
    clock ? nameClock(clock) : t("setup.clock.off.summary"),
    isPublic && t("setup.listed"),
    cover_after_ms === null && pace !== "slow" && t("setup.cover.off.summary"),
    cover_after_ms &&
      choices.cover !== USUAL_COVER &&
      t("setup.cover.summary", { time: nameDuration(cover_after_ms) }),
    chat && chatAt(form, chat) === "phrases" && t("setup.chat.phrases"),
    chat && chatAt(form, chat) === "off" && t("setup.chat.off.summary"),
    hints && t("setup.hints.summary"),
  ]
    .filter(Boolean)
    .join(" · ");
}
