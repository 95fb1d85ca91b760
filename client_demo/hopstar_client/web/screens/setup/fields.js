/** @import { Game } from "../../games/game.js" */
/** @import { Choices } from "../../games/choices.js" */
/** @import { Picker } from "../../games/strength/picker.js" */
/** @import { Form } from "./form.js" */
import { t } from "../../base/i18n.js";
import { MODE_ICONS, modesOf, planTable, upTo } from "../../games/choices.js";
import { paceFields } from "../../games/pace-fields.js";
import { choiceGroup } from "../../ui/choice.js";
import { COLORS, seatMark } from "../../ui/colors.js";
import { icon } from "../../ui/icons.js";

/** @param {Choices} choices @param {(changes: Partial<Choices>) => void} change */
export function question(choices, change) {
  /**
   * @param {Exclude<keyof Choices, "rules">} name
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
    seats.some((seat) => seat.startsWith("cpu:")) &&
      picker({
        name: "level",
        label: t("setup.level"),
        value: choices.level,
        onChange: (level) => change({ level }),
      }),
    sides && mode !== "device" && field("side", [...sides, random]),
    !sides && field("color", paints),
    !sides && mode !== "puzzle" && field("first", [...starters, random]),
  ];
}
