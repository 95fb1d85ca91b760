/** @import { IconName } from "../../ui/icons.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../base/i18n.js";
import { promptBar } from "../../games/prompt.js";
import { listenToKeys } from "../../replay/controls.js";
import { keepAddress, playOnTool, tool } from "../../replay/layout.js";
import { colorName, seatMark } from "../../ui/colors.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notices.js";
import { BestMoves } from "./best-moves.js";
import { openEditor } from "./editor/page.js";
import { openMoveMenu, reorder } from "./move-menu.js";
import { moveTree } from "./move-tree.js";
import { offerLink } from "./sharing.js";
import { alternativeTo, endOf, makeMain, promote } from "./tree.js";

/** @param {Study} study */
export function analysisPage(study) {
  const { stage, variations, signal } = study;
  const best = stage.kit.drawBest && new BestMoves(study, stage.kit.drawBest);
  const address = () => variations.link(study.node);
  keepAddress(study, address);
  announceMoves(study);

  const rotate = () => study.rotate();
  const tools = h(
    "div",
    { class: "tools" },
    playOnTool(() => ({ timeline: study.timeline, ply: study.node.ply, signal })),
    best?.toggle,
    stage.colors.length > 1 && tool("rotate", t("replay.rotate"), rotate),
    tool("pencil", t("analysis.edit"), () => openEditor(stage, study.frame.position, address())),
    tool("share", t("analysis.share"), () => offerLink(address(), study.frame.position)),
  );
  const controls = stepControls(study, {
    ArrowUp: () => study.goTo(alternativeTo(study.node, -1)),
    ArrowDown: () => study.goTo(alternativeTo(study.node, 1)),
    Delete: () => study.delete(study.node),
    u: () => reorder(study, promote),
    m: () => reorder(study, makeMain),
    f: rotate,
    ...(best && { " ": () => best.play(0), b: () => best.toggle.click() }),
  });
  const keys = [t("analysis.keys"), best && t("analysis.keys.best")].filter(Boolean).join(" ");
  return stage.page(t("analysis.title"), "analysis", study.element, [
    statusBar(study),
    best?.element ?? false,
    moveTree(study),
    controls,
    tools,
    h("p", { class: "note shortcuts" }, keys),
  ]);
}

/** Who is to move or how it ended, and what to do next. @param {Study} study */
function statusBar(study) {
  const [mark, words] = [h("span"), h("span")];
  const refocus = () => study.element.closest("main")?.focus({ preventScroll: true });
  const bar = promptBar(h("h2", {}, mark, words), refocus);
  study.render(() => {
    const color = study.stage.colors[study.frame.turn ?? -1];
    const ended = color ? null : study.timeline;
    fill(mark, color && seatMark(color));
    setText(words, ended?.verdict ?? t("analysis.to_move", { name: colorName(color) }));
    bar.show(study.prompt, ended?.cause);
  });
  return bar.element;
}

/** @param {Study} study @param {Record<string, () => void>} keys More of them. */
function stepControls(study, keys) {
  const steps = {
    first: () => study.goTo(study.variations.root),
    previous: () => study.goTo(study.node.parent),
    next: () => study.goTo(study.node.children[0]),
    last: () => study.goTo(endOf(study.node)),
  };
  const [first, previous, next, last] = Object.entries(steps).map(([name, onclick]) => {
    const attributes = { class: "button", "aria-label": t(`replay.${name}`), onclick };
    return h("button", attributes, icon(/** @type {IconName} */ (name)));
  });
  const menu = h(
    "button",
    { class: "button this-move", onclick: () => openMoveMenu(study) },
    t("analysis.this_move"),
  );
  study.render(() => {
    const { parent, children } = study.node;
    for (const back of [first, previous, menu]) back.setAttribute("aria-disabled", String(!parent));
    for (const on of [next, last]) on.setAttribute("aria-disabled", String(!children.length));
  });
  listenToKeys(study, {
    Home: steps.first,
    ArrowLeft: steps.previous,
    ArrowRight: steps.next,
    End: steps.last,
    ...keys,
  });
  return h("div", { class: "playback-controls" }, first, previous, menu, next, last);
}

/** Tell a screen reader of each move that comes onto the board. @param {Study} study */
function announceMoves(study) {
  const { game, layout, colors } = study.stage;
  let { node } = study;
  study.changed.on(() => {
    if (node === study.node) return;
    node = study.node;
    const nameOf = (/** @type {number} */ seat) => colorName(colors[seat]);
    announce(node.parent ? game.describe(study.frame, nameOf, layout).move : t("replay.start"));
  }, study.signal);
}
