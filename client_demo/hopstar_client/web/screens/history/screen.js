/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Opponent } from "../../net/protocol.js" */
/** @import { Filters } from "./filters.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { keepDraft, keptDraft, setTitle } from "../../base/navigation.js";
import { GAME_IDS } from "../../games/registry.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { filterFields } from "./filters.js";
import { opponentList } from "./opponents.js";
import { pagedGames } from "./pages.js";

/** Every game that the player has had a seat in, and their record against each opponent. @param {ScreenContext} context */
export async function mount({ root, signal }) {
  setTitle(t("app.history"));
  const page = h("div", { class: "history stack" }, h("h1", {}, t("app.history")));
  page.append(h("a", { class: "button", href: "/#/ratings" }, icon("chart"), t("history.ratings")));
  const [{ opponents }] = await Promise.all([
    connection.request("opponents", {}, signal),
    loadBundle("games/summary"),
    ...GAME_IDS.map((id) => loadBundle(`games/${id}`)),
  ]);
  if (signal.aborted) return;

  /** @type {Filters} */
  let filters = keptDraft()?.filters ?? {};
  let listing = new AbortController();
  signal.addEventListener("abort", () => listing.abort());
  const fields = h("div", { class: "history-filters" });
  const list = h("div", { class: "history-games" });
  const games = h("section", { class: "stack" }, h("h2", {}, t("history.games")), fields, list);

  const load = () => {
    listing.abort();
    listing = new AbortController();
    fill(list, pagedGames(filters, listing.signal));
  };
  /** @param {Filters} changes */
  const change = (changes) => {
    filters = { ...filters, ...changes };
    keepDraft({ filters });
    load();
  };
  const drawFields = () => fill(fields, ...filterFields(filters, opponents, change));
  /** @param {Opponent} opponent */
  const showAgainst = ({ player }) => {
    change({ game: undefined, result: undefined, opponent: player });
    drawFields();
    games.scrollIntoView();
  };

  if (opponents.length) page.append(opponentList(opponents, showAgainst, signal));
  page.append(games);
  root.append(page);
  drawFields();
  load();
  connection.local?.uploaded.on(load, signal);
}
