/** @import { ScreenContext } from "../../base/navigation.js" */

import { loadBundle, t } from "../../base/i18n.js";
import { readLink } from "../../games/analysis-link.js";
import { preview } from "../../games/preview.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { Refusal } from "../../net/connection.js";
import { MOST_MOVES } from "../../net/limits.js";
import { h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { attempt } from "../../ui/refusals.js";
import { editorPage } from "./editor/page.js";
import { analysisPage } from "./page.js";
import { Stage } from "./stage.js";
import { Study } from "./study.js";
import { endOf, pathTo } from "./tree.js";
import { Variations } from "./variations.js";

/**
 * The analysis board, or its editor. An impossible position opens in the editor, which says why.
 * @param {ScreenContext} context
 */
export async function mount({ root, params: [id = FRONT_GAME, query = ""], signal }) {
  const [game] = await Promise.all([loadGame(id), loadBundle("replay")]);
  const scene = readLink(id, query);
  const { options, position } = scene ?? {};
  const [kit, usual, first] = await Promise.all([
    game.loadAnalysis(),
    preview(id, { options }, signal).catch(nullIfWrong),
    preview(id, { options, position }, signal).catch(nullIfWrong),
  ]);
  if (signal.aborted) return;
  if (!scene || !usual) {
    const fresh = { class: "button primary", href: `/#/analysis/${id}` };
    const why = h("p", { class: "note" }, t("analysis.broken.why", { count: MOST_MOVES }));
    root.append(errorPage(t("analysis.broken"), why, h("a", fresh, t("analysis.fresh"))));
    return;
  }
  const stage = new Stage(game, kit, usual, scene, signal);
  if (scene.edit || !first) {
    root.append(await editorPage(stage, position ?? stage.start.position));
    return;
  }
  const variations = new Variations(stage, first, scene.branches);
  const wanted = variations.nodes[scene.at ?? -1] ?? endOf(variations.root);
  const path = pathTo(wanted).reverse();
  // If the line breaks the rules on the way, it is shown as far as it goes.
  for (const step of path) await variations.load(step);
  const shown = path.find(({ frame }) => frame) ?? variations.root;
  root.append(analysisPage(new Study(stage, variations, shown)));
  attempt(variations.loadAll());
}

/** @param {unknown} error */
function nullIfWrong(error) {
  if (error instanceof Refusal && error.failure.code === "bad_request") return null;
  throw error;
}
