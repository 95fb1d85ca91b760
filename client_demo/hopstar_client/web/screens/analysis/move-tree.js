/** @import { Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
import { t } from "../../base/i18n.js";
import { mainLine } from "../../games/analysis-link.js";
import { centre, currentMarker } from "../../replay/move-list.js";
import { colorName, seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { openMoveMenu } from "./move-menu.js";

/** Every move, with variations set in under the move that they replace. @param {Study} study */
export function moveTree(study) {
  const { variations, signal } = study;
  const element = h("div", { class: "move-tree", role: "group", "aria-label": t("replay.moves") });
  /** @type {WeakMap<Node, HTMLButtonElement>} */
  const buttons = new WeakMap();
  const markCurrent = currentMarker(element);

  /** @param {Node} node */
  const buttonFor = (node) => {
    const button = buttons.get(node) ?? moveButton(study, node);
    buttons.set(node, button);
    return button;
  };
  /** @param {Node[]} branches @returns {HTMLElement[]} */
  const line = (branches) =>
    mainLine(branches).flatMap((node, index, moves) => {
      const [, ...others] = index ? moves[index - 1].children : branches;
      const aside = { class: "variation", role: "group", "aria-label": t("analysis.variation") };
      return [buttonFor(node), ...others.map((other) => h("div", aside, ...line([other])))];
    });

  const mark = () => {
    const { node } = study;
    const current = buttons.get(node.parent ? node : node.children[0]);
    markCurrent(current, node.ply > 0);
    return current;
  };
  const draw = () => {
    const hadFocus = element.contains(document.activeElement);
    const moves = line(variations.root.children);
    fill(element, ...moves, !moves.length && h("p", { class: "note" }, t("analysis.how")));
    const marked = mark();
    if (hadFocus) marked?.focus({ preventScroll: true });
    requestAnimationFrame(() => marked && centre(marked, element));
  };
  draw();
  variations.changed.on(draw, signal);
  variations.loaded.on((nodes) => {
    for (const node of nodes) buttons.get(node)?.firstElementChild?.after(...moverOf(study, node));
  }, signal);
  study.changed.on(mark, signal);
  return element;
}

/** A second tap on a move, or a right click, opens its menu. @param {Study} study @param {Node} node */
function moveButton(study, node) {
  return h(
    "button",
    {
      tabindex: -1,
      onclick: () => (study.node === node ? openMoveMenu(study) : study.goTo(node)),
      oncontextmenu: (event) => {
        event.preventDefault();
        study.goTo(node);
        if (study.node === node) openMoveMenu(study);
      },
    },
    h("small", {}, String(node.ply)),
    ...moverOf(study, node),
    h("span", { class: "notation" }, node.move),
  );
}

/** Whose move it is, once its frame has come. @param {Study} study @param {Node} node */
function moverOf({ stage }, { frame }) {
  const color = stage.colors[frame?.seat ?? -1];
  return color ? [seatMark(color), h("span", { class: "sr-only" }, colorName(color))] : [];
}
