/** @import { RulesForm } from "../../game.js" */
import { t } from "../../../base/i18n.js";
import { choiceGroup } from "../../../ui/choice.js";
import { h } from "../../../ui/dom.js";
import { CHOICES, needsSmallCamps, optionsFor, PRESETS } from "../options.js";

/** @type {RulesForm} */
export function rulesForm(rules, players, change) {
  const options = optionsFor(rules, players);
  const isCustom = rules.preset === "custom";
  const isCrowded = needsSmallCamps(players);
  // Start from the preset's two-player options, ignoring the small camps that 4 or more players
  // force.
  const custom = { ...optionsFor(rules, 2), preset: "custom" };

  const presets = choiceGroup({
    name: "preset",
    label: t("diamond.setup.rules"),
    choices: [...Object.keys(PRESETS), "custom"].map((value) => ({
      value,
      label: t(`diamond.preset.${value}`),
      note: t(`diamond.setup.preset.${value}`),
    })),
    value: isCustom ? "custom" : String(options.preset),
    note: isCrowded ? t("diamond.setup.crowded") : undefined,
    onChange: (preset) => change(preset === "custom" ? custom : { preset }),
  });
  if (!isCustom) return [presets];

  const fields = Object.entries(CHOICES)
    .filter(([name]) => (name === "seating" ? players === 2 : name !== "swap" || players > 1))
    .map(([name, values]) =>
      choiceGroup({
        name,
        label: t(`diamond.setup.${name}`),
        choices: values.map((value) => ({
          value,
          label: t(`diamond.setup.${name}.${value}`),
          disabled: isCrowded && value === "wide",
        })),
        value: options[name],
        note: ["king", "foreign", "swap"].includes(name)
          ? t(`diamond.rule.${name}.${options[name]}`)
          : undefined,
        onChange: (value) => change({ ...custom, [name]: value }),
      }),
    );
  return [presets, h("div", { class: "diamond-custom" }, ...fields)];
}
