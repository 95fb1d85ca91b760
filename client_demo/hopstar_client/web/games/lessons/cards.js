/**
 * Cards for "how to play" that need nothing of a game but its `View`.
 *
 * @import { Game } from "../game.js"
 * @typedef {{position: string, moves: string[], showsEnd?: boolean}} Scene It rests on its first
 *   position with the move drawn, or with `showsEnd`, on its last.
 */
import { loadBundle, t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { drawPicture } from "../preview.js";

const PAUSE_MS = 500;
const LINGER_MS = 1800;

/** @param {Game} game @param {Partial<Scene>} scene @param {AbortSignal} signal */
async function picture(game, scene, signal) {
  const variation = { options: game.optionsFor({}, game.sizes[0]), ...scene };
  const [drawn] = await Promise.all([
    drawPicture(game, variation, signal),
    loadBundle("games/lessons"),
  ]);
  return { ...drawn, figure: h("div", { class: "scene" }, drawn.view.element) };
}

/**
 * The first position, beside the string `ID.help.goal`.
 * @param {Game} game @param {AbortSignal} signal
 */
export async function goal(game, signal) {
  const { figure } = await picture(game, {}, signal);
  return h("div", { class: "scene-goal card" }, figure, h("p", {}, t(`${game.id}.help.goal`)));
}

/**
 * A card for each scene, with the strings `PREFIX.help.NAME` and `PREFIX.help.NAME.text`.
 * @param {Game} game @param {string} prefix @param {Record<string, Scene>} scenes
 * @param {AbortSignal} signal
 */
export async function topics(game, prefix, scenes, signal) {
  const cards = Object.entries(scenes).map(([name, scene]) =>
    sceneCard(game, `${prefix}.help.${name}`, scene, signal),
  );
  return h("div", { class: "topics" }, ...(await Promise.all(cards)));
}

/**
 * A scene, and a button that plays its moves.
 * @param {Game} game @param {string} key @param {Scene} scene @param {AbortSignal} signal
 */
async function sceneCard(game, key, scene, signal) {
  const { view, frames, figure } = await picture(game, scene, signal);
  const [start, ...rest] = frames;
  const moves = rest.map(({ move = "", path = [], facts }) => ({ move, path, facts }));
  const wait = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const reset = () => {
    view.show(scene.showsEnd ? rest[rest.length - 1] : start);
    if (!scene.showsEnd) view.suggest(moves[0]);
  };
  const onclick = async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    view.show(start);
    if (scene.showsEnd) await wait(PAUSE_MS);
    for (const [index, move] of moves.entries()) {
      await view.animate(move, 0.6);
      view.show(rest[index]);
      await wait(index < moves.length - 1 ? PAUSE_MS : LINGER_MS);
      if (signal.aborted) return;
    }
    reset();
    button.removeAttribute("aria-busy");
  };
  const label = t("lessons.show", { name: t(key) });
  /** @type {HTMLElement} */
  const button = h(
    "button",
    { class: "button square", "aria-label": label, onclick },
    icon("play"),
  );
  reset();
  const head = h("div", { class: "scene-head" }, h("h3", {}, t(key)), button);
  return h("div", { class: "topic card" }, figure, head, h("p", {}, t(`${key}.text`)));
}
