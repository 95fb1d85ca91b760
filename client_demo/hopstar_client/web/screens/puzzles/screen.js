/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { accessKnown } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { explain } from "../../ui/refusals.js";
import { chooseSitting } from "./choosing.js";
import { hubPage } from "./hub.js";
import { solvingPage } from "./page.js";

const DEAD_ENDS = ["no_mistakes", "unknown_puzzle", "not_yet"];

/** @param {ScreenContext} context */
export async function mount({ root, params: [part, name = ""], signal }) {
  // The date is the server's, which is known once it has said hello. With no network it is ours.
  const [game] = await Promise.all([
    loadGame(FRONT_GAME),
    connection.local?.settled ?? accessKnown,
  ]);
  if (!part) return void root.append(hubPage(game, signal));
  const waiting = name === "mistake" ? t("puzzles.searching") : "";
  root.append(h("p", { class: "loading", role: "status" }, waiting));
  try {
    root.replaceChildren(await solvingPage(game, await chooseSitting(part, name, signal), signal));
  } catch (error) {
    if (!(error instanceof Refusal && DEAD_ENDS.includes(error.failure.reason ?? ""))) throw error;
    const more = h("a", { class: "button primary", href: "/#/puzzles" }, t("puzzles.more"));
    root.replaceChildren(errorPage(explain(error.failure), more));
  }
}
