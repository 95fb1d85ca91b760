/** @import { Game } from "../../games/game.js" */
/** @import { Choices } from "../../games/choices.js" */
/** @import { Picker } from "../../games/strength/picker.js" */
/** @import { Form } from "./form.js" */
import { t } from "../../base/i18n.js";
import {
  MODE_ICONS,
  mayBeRated,
  modesOf,
  planTable,
  suggestedRank,
  upTo,
} from "../../games/choices.js";
import { paceFields } from "../../games/pace-fields.js";
import { choiceGroup } from "../../ui/choice.js";
import { COLORS, seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { levelName } from "../../ui/names.js";

/** @param {Choices} choices @param {(changes: Partial<Choices>) => void} change */
export function question(choices, change) {
  /**
   * @param {Exclude<keyof Choices, "rules" | "handicap">} name
   * @param {{value: string | number | boolean, label: string, note?: string,
   *   picture?: Node}[]} options
   * @param {string} [note]
   */
  return (name, options, note) =>
    choiceGroup({
      name,
      label: t(`setup.${name}`),
      choices: options,
      value: choices[name],
      note,
      onChange: (value) => change({ [name]: value }),
    });
}

/**
 * The fields that every game has, without those that the current choices make irrelevant.
 * @param {Game} game @param {Form} form @param {(changes: Partial<Choices>) => void} change
 * @param {Picker} picker
 */
export function tableFields(game, { choices, club, isForClub }, change, picker) {
  const { mode, players } = choices;
  const { seats, colors = [] } = planTable(game, choices);
  const field = question(choices, change);
  const modes = modesOf(game).map((value) => ({
    value,
    label: t(`setup.mode.${value}`),
    picture: icon(MODE_ICONS[value]),
  }));
  const sizes = game.sizes
    .filter((size) => size > 1)
    .map((value) => ({ value, label: t("setup.count", { count: value }) }));
  const cpus = upTo(players - 1).map((value) => ({
    value,
    label: value ? t("setup.count", { count: value }) : t("setup.none"),
  }));
  const paints = COLORS.map((value) => ({
    value,
    label: t(`color.${value}`),
    picture: seatMark(value),
  }));
  const starters = colors.map((color, seat) => ({
    value: seat,
    label: seat === 0 && mode !== "device" ? t("setup.you") : t(`color.${color}`),
    picture: seatMark(color),
  }));
  const sides = game.sides?.map((color, value) => ({
    value,
    label: t(`color.${color}`),
    note: t(value ? "setup.side.second" : "setup.side.first"),
    picture: seatMark(color),
  }));
  const random = { value: "random", label: t("setup.random") };

  return [
    !isForClub &&
      field("mode", modes, t(`mode.${club && mode === "friends" ? "club" : mode}.note`)),
    ...(mode === "friends" ? paceFields(choices, change) : []),
    mode !== "puzzle" && sizes.length > 1 && field("players", sizes),
    (mode === "friends" || mode === "device") && players > 2 && field("cpus", cpus),
    seats.some((seat) => seat.startsWith("cpu:")) && levelField(game, choices, change, picker),
    (mode === "cpu" || mode === "friends") && ratedField(choices, change),
    sides && mode !== "device" && field("side", [...sides, random]),
    !sides && field("color", paints),
    !sides && mode !== "puzzle" && field("first", [...starters, random]),
  ];
}

/**
 * @param {Game} game @param {Choices} choices @param {(changes: Partial<Choices>) => void} change
 * @param {Picker} picker
 */
function levelField(game, { level, suited, handicap }, change, picker) {
  const field = picker({
    name: "level",
    label: t("setup.level"),
    value: suited ? "" : level,
    near: level,
    note: t(handicap.some(Boolean) ? "setup.suited.handicap" : "setup.suited.note"),
    onChange: (level) => change({ level, suited: false }),
  });
  if (!game.firstRank) return field;
  const radio = { type: "radio", id: "level-suited", name: "level", checked: suited };
  const tile = h(
    "label",
    { class: "choice setup-suited" },
    h("input", { ...radio, onchange: () => change({ suited: true }) }),
    h("span", {}, t("setup.suited", { rank: levelName(suggestedRank(game)) })),
  );
  field.firstChild?.after(tile);
  return field;
}

/** @param {Choices} choices @param {(changes: Partial<Choices>) => void} change */
function ratedField(choices, change) {
  const isPossible = mayBeRated(choices);
  const checked = isPossible && choices.rated;
  const box = { type: "checkbox", role: "switch", id: "rated", checked, disabled: !isPossible };
  const note = t(isPossible ? "setup.rated.note" : "setup.rated.handicap");
  return h(
    "label",
    { class: "setup-switch" },
    h("span", {}, t("setup.rated"), h("small", {}, note)),
    h("input", { ...box, onchange: () => change({ rated: !checked }) }),
  );
}
