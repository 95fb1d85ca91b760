/** @import { Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
import { t } from "../../base/i18n.js";
import { orderOf } from "../../games/analysis-link.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { forkOf, makeMain, promote } from "./tree.js";

/** What can be done with the move shown and its variation. @param {Study} study */
export function openMoveMenu(study) {
  const { node } = study;
  if (!node.parent) return;
  /** @param {string} label @param {() => void} action @param {string} [kind] */
  const item = (label, action, kind = "") => {
    const onclick = () => {
      dialog.close();
      action();
    };
    return h("button", { class: `button ${kind}`, onclick }, label);
  };
  const fork = forkOf(node);
  const isNested = Boolean(fork?.parent && forkOf(fork.parent));
  const count = orderOf([node]).length;
  const dialog = openDialog(
    t("analysis.move", { ply: node.ply, move: node.move }),
    h("p", { class: "note" }, t(fork ? "analysis.in_variation" : "analysis.in_main")),
    fork && item(t("analysis.make_main"), () => reorder(study, makeMain)),
    isNested && item(t("analysis.promote"), () => reorder(study, promote)),
    item(t("analysis.delete", { count }), () => study.delete(node), "danger"),
  );
  dialog.classList.add("sheet");
}

/** @param {Study} study @param {(node: Node) => void} change Given the move shown. */
export function reorder(study, change) {
  change(study.node);
  study.variations.changed.emit();
}
