/** What to call a seat, given that a player's name can be anything. */
import { hasString, t } from "../base/i18n.js";
import { colorName } from "./colors.js";

const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\u2800]/gu;
// The blocks that Unicode keeps for right-to-left scripts, and the right-to-left mark.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Equal for names that look alike, and empty for one that looks blank. @param {string} name */
const looks = (name) => name.normalize("NFKC").replace(UNSEEN, "").toLowerCase();

/**
 * The name as it can stand in a sentence without turning the words around it, or "" if it is blank.
 * @param {string | null} [name]
 */
export function legible(name) {
  if (!name || !looks(name)) return "";
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * The colour stands in for a blank name, and is added to one that could mean another seat.
 * @param {(string | null | undefined)[]} names @param {string[]} colors @param {number} seat
 */
export function seatName(names, colors, seat) {
  const [name, color] = [legible(names[seat]), colorName(colors[seat])];
  if (!name) return color;
  const isShared = colors.some(
    (other, at) => at !== seat && looks(legible(names[at]) || colorName(other)) === looks(name),
  );
  return isShared ? t("app.name_and_color", { name, color }) : name;
}

export const RANK = /^(?:(\d+)kyu|([1-9])dan)$/;

/** A CPU's level, or anybody's rank, in words. One that is not known stays as it is. */
export function levelName(level = "") {
  const [, kyu, dan] = RANK.exec(level) ?? [];
  if (kyu) return t("rank.kyu", { count: kyu });
  if (dan) return t("rank.dan", { count: t("rank.numerals")[Number(dan) - 1] });
  return hasString(`level.${level}`) ? t(`level.${level}`) : level;
}

/** @param {string} [level] */
export const cpuName = (level) => `CPU ${levelName(level)}`;

/** What to call one of the people who share this device. @param {string} name @param {number} index */
export const profileName = (name, index) =>
  legible(name) || t("app.nameless", { count: index + 1 });
