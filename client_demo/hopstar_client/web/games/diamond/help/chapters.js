/** @import { Chapter, Game } from "../../game.js" */
/** @import { Options } from "../../../net/protocol.js" */
import { t } from "../../../base/i18n.js";
import { h } from "../../../ui/dom.js";
import { questions } from "../../../ui/faq.js";
import { drawPicture, preview } from "../../preview.js";
import { PRESETS } from "../options.js";
import { diagram } from "./diagram.js";
import { Lesson } from "./lesson.js";
import { OPTIONS, SCENES } from "./scenes.js";

const RULES = ["step", "hop", "chain", "king", "crown", "foreign", "finish", "swap"];
const TIPS = ["ladder", "borrow", "behind", "early", "back", "block"];
const QUESTIONS = [
  "capture",
  "backwards",
  "must",
  "corner",
  "blocked",
  "stuck",
  "second",
  "chinese",
];

/** @param {Game} game @param {AbortSignal} signal @returns {Promise<Chapter[]>} */
export async function writeChapters(game, signal) {
  const [small, opening, ...presets] = await Promise.all([
    preview("diamond", { options: OPTIONS }, signal),
    startingBoard(game, { players: 3 }, signal),
    ...Object.keys(PRESETS).map((preset) => startingBoard(game, { preset }, signal)),
  ]);

  /** @param {string} name */
  const topic = (name) => {
    const title = t(`diamond.help.${name}`);
    const picture = diagram(SCENES[name], small.layout, title);
    return card(title, t(`diamond.help.${name}.text`), picture);
  };
  const variants = Object.keys(PRESETS).map((preset, index) =>
    card(t(`diamond.preset.${preset}`), t(`diamond.help.preset.${preset}`), presets[index]),
  );

  return Object.entries({
    goal: h(
      "div",
      { class: "diamond-goal card" },
      opening,
      h("p", {}, t("diamond.help.goal.text")),
    ),
    lesson: new Lesson(small, signal).element,
    rules: h("div", { class: "topics" }, ...RULES.map(topic)),
    presets: h("div", { class: "topics" }, ...variants),
    tips: h("div", { class: "topics" }, ...TIPS.map(topic)),
    questions: questions("diamond.help.question", QUESTIONS),
  }).map(([name, content]) => ({ title: t(`diamond.help.${name}`), content: [content] }));
}

/** @param {string} title @param {string} text @param {Node} picture */
function card(title, text, picture) {
  return h("div", { class: "topic card" }, picture, h("h3", {}, title), h("p", {}, text));
}

/** @param {Game} game @param {Options} wanted @param {AbortSignal} signal */
async function startingBoard(game, wanted, signal) {
  const { view } = await drawPicture(game, { options: wanted }, signal);
  return h("div", { class: "whole-board" }, view.element);
}
