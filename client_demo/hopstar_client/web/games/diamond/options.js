/** @import { Options } from "../../net/protocol.js" */
/** @import { Layout } from "./geometry.js" */
import { t } from "../../base/i18n.js";

/** @type {Record<string, (string | boolean)[]>} The first of each is that of `standard`. */
export const CHOICES = {
  board: ["large", "small"],
  camp: ["wide", "tip"],
  king: [true, false],
  foreign: ["closed", "pass", "open"],
  seating: ["diagonal", "facing"],
  swap: [true, false],
};

/** @type {Record<string, Options>} How each preset differs from `standard`. */
export const PRESETS = {
  standard: {},
  ten: { board: "small" },
  kingless: { king: false },
  chinese: { camp: "tip", king: false, foreign: "pass", seating: "facing" },
};

/** Wide camps would overlap. @param {number} players */
export const needsSmallCamps = (players) => players > 3;

/**
 * @param {Options} rules A preset's name as `preset`, or else a value for any of the options.
 * @param {number} players
 * @returns {Options}
 */
export function optionsFor(rules, players) {
  const preset = Object.keys(PRESETS).find((name) => name === rules.preset);
  const wanted = preset ? PRESETS[preset] : rules;
  /** @type {Options} */
  const options = { preset: preset ?? "standard" };
  for (const [name, values] of Object.entries(CHOICES)) {
    options[name] = values.find((value) => value === wanted[name]) ?? values[0];
  }
  if (needsSmallCamps(players)) options.camp = "tip";
  return options;
}

/** @param {Options} options */
export function nameRules(options) {
  const preset = [String(options.preset), ...Object.keys(PRESETS)].find((name) => {
    const usual = optionsFor({ preset: name }, Number(options.players));
    return name in PRESETS && Object.keys(CHOICES).every((key) => usual[key] === options[key]);
  });
  const name = t(`diamond.preset.${preset ?? "custom"}`);
  return options.handicap ? t("diamond.handicap", { name }) : name;
}

/** @param {Options} options @param {Layout} layout */
export function listRules(options, layout) {
  return [
    t("diamond.rule.goal", { count: layout.seats[0].home.length }),
    t("diamond.rule.move"),
    ...["king", "foreign", "swap"].map((name) => t(`diamond.rule.${name}.${options[name]}`)),
    ...(options.handicap ? [t("diamond.rule.handicap")] : []),
  ];
}
