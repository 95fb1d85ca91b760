/** @import { Game, Ladder } from "../game.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { choiceGroup } from "../../ui/choice.js";
import { h, setText } from "../../ui/dom.js";
import { levelName } from "../../ui/names.js";
import { LEVELS } from "../choices.js";
import { stepper } from "./stepper.js";

/**
 * @typedef {object} Question
 * @property {string} name @property {string} label
 * @property {string} value A level or a rank, or empty for none.
 * @property {(level: string) => void} onChange
 * @property {string} [near] Where the ranks begin while nothing is chosen.
 * @property {string} [note] Shown while nothing is chosen.
 *
 * @typedef {(question: Question) => HTMLElement} Picker
 */

/** The game's ladder if it has one, once the controls for it can be drawn. @param {Game} game */
export async function loadStrengths(game) {
  const [ladder] = await Promise.all([game.loadLadder?.(), loadBundle("games/strength")]);
  return ladder;
}

/**
 * What makes a field for a CPU's strength: the four levels, and the game's ranks if it has any.
 * @param {Game} game @returns {Promise<Picker>}
 */
export async function loadPicker(game) {
  const ladder = await loadStrengths(game);
  return (question) => picker(ladder, question);
}

/**
 * It begins at this rank, or at the one nearest to this level.
 * @param {Ladder} ladder @param {string} id @param {string} level
 * @param {(rank: string) => void} onChange
 */
export function rankStepper(ladder, id, level, onChange) {
  return stepper({
    id,
    label: t("strength.rank"),
    values: ladder.ranks,
    nameOf: levelName,
    value: rankOf(ladder, level),
    onChange,
    less: t("strength.weaker"),
    more: t("strength.stronger"),
  });
}

/** @param {Ladder} ladder @param {string} level */
export const rankOf = ({ ranks, levels }, level) =>
  ranks.includes(level) ? level : (levels[level] ?? levels.normal);

/** @param {Ladder | undefined} ladder @param {Question} question */
function picker(ladder, { name, label, value, onChange, near = "", note = "" }) {
  /** @param {string} level */
  const choose = (level) => {
    show(level);
    onChange(level);
  };
  const choices = LEVELS.map((level) => ({ value: level, label: levelName(level) }));
  const field = choiceGroup({ name, label, choices, value, onChange: choose });
  const ranks = ladder && rankStepper(ladder, `${name}-rank`, value, choose);
  if (ranks) field.append(ranks.element);
  const words = field.appendChild(h("p", { class: "note" }));
  /** @param {string} level */
  const show = (level) => {
    for (const radio of field.querySelectorAll("input")) {
      radio.checked = radio.id === `${name}-${level}`;
    }
    const isRank = Boolean(ladder?.ranks.includes(level));
    if (ladder) ranks?.show(rankOf(ladder, level || near));
    ranks?.element.classList.toggle("chosen", isRank);
    const usual = ladder && isRank ? scale(ladder) : level ? t(`strength.${level}`) : note;
    setText(words, needsNetwork(ladder, level) || usual);
  };
  show(value);
  return field;
}

/** Who would play instead, if this CPU cannot now. @param {Ladder | undefined} ladder @param {string} level */
function needsNetwork(ladder, level) {
  const instead = connection.local?.isOffline()
    ? connection.local.localLevel(ladder, level)
    : level;
  return instead === level ? "" : t("local.too_strong", { level: levelName(instead) });
}

/** @param {Ladder} ladder */
const scale = ({ ranks }) =>
  t("strength.scale", { first: levelName(ranks[0]), last: levelName(ranks.at(-1)) });
