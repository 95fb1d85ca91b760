/** @import { Game } from "../games/game.js" */
import { t } from "../base/i18n.js";
import { COLORS } from "../ui/colors.js";
import { h } from "../ui/dom.js";
import { recallBoard } from "./boards.js";

/** @typedef {Pick<import("../net/protocol.js").PreviewOk, "layout" | "options" | "frames">} Board */

/**
 * The board of a game that is about to open, over the page while Python starts.
 * @param {Game} game @param {any} plan The fields of `create`. @param {Board} [known]
 */
export async function curtain(game, plan, known) {
  const isUsual = !plan.moves && !plan.position;
  const board = known ?? (isUsual && (await recallBoard({ game: game.id, options: plan.options })));
  const element = h("div", { class: "curtain" }, h("p", { role: "status" }, t("local.starting")));
  if (board) {
    const { layout, options, frames } = board;
    const colors = game.sides ?? plan.colors ?? COLORS.slice(0, plan.seats.length);
    const view = game.createView({ layout, options, colors, viewpoint: plan.seats.indexOf("me") });
    view.show(frames[0]);
    element.prepend(h("div", { class: "curtain-board" }, view.element));
  }
  return element;
}
