/** @import { Choices } from "../../games/choices.js" */
import { t } from "../../base/i18n.js";
import { nameClock, nameDuration } from "../../base/time-text.js";
import { SETTINGS, settingsOf, USUAL_COVER } from "../../games/choices.js";
import { question } from "./fields.js";

/** @typedef {keyof typeof SETTINGS} Name */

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

/** @param {Choices} choices @param {(changes: Partial<Choices>) => void} change */
export function settingFields(choices, change) {
  const ask = question(choices, change);
  const { cover_turns: count = 0 } = settingsOf(choices);
  /** @type {Partial<Record<Name, string>>} */
  const notes = {
    clock: t(`setup.clock.${choices.clock}.note`),
    cover: choices.cover
      ? t(count ? "setup.cover.turns" : "setup.cover.note", { count })
      : t("setup.cover.off"),
    public: t(`setup.public.${choices.public}.note`),
    hints: t("setup.hints.note"),
  };
  return asked(choices).map((name) => {
    const options = SETTINGS[name].map((value) => ({ value, label: label(name, value) }));
    return ask(name, options, notes[name]);
  });
}

/** A one-line summary of the collapsed settings. @param {Choices} choices */
export function summarise(choices) {
  const { pace, clock, cover_after_ms, chat, hints, public: isPublic } = settingsOf(choices);
  return [
    clock ? nameClock(clock) : t("setup.clock.off.summary"),
    isPublic && t("setup.listed"),
    cover_after_ms === null && pace !== "slow" && t("setup.cover.off.summary"),
    cover_after_ms &&
      choices.cover !== USUAL_COVER &&
      t("setup.cover.summary", { time: nameDuration(cover_after_ms) }),
    chat === "phrases" && t("setup.chat.phrases"),
    hints && t("setup.hints.summary"),
  ]
    .filter(Boolean)
    .join(" · ");
}
