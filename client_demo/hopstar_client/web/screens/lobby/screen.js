/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Listing } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { GAME_IDS, loadGame } from "../../games/registry.js";
import { access } from "../../net/access.js";
import { follow } from "../../net/following.js";
import { h, setText } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { icon } from "../../ui/icons.js";
import { explain } from "../../ui/refusals.js";
import { ListingList } from "./listings.js";

/** The public rooms, a page at a time, as they change. @param {ScreenContext} context */
export async function mount({ root, signal }) {
  const games = await Promise.all(GAME_IDS.map(loadGame));
  if (signal.aborted) return;
  const list = new ListingList(games, signal);
  const empty = h("p", { class: "lobby-empty", hidden: true }, t("lobby.empty"));
  const place = h("span", { "aria-live": "polite" });
  let [page, pages] = [0, 0];

  /** @param {{rooms: Listing[], pages: number}} listed */
  const show = (listed) => {
    pages = listed.pages;
    if (page > 0 && page >= pages) return turnTo(pages - 1);
    list.show(listed.rooms);
    empty.hidden = listed.rooms.length > 0;
    pager.hidden = pages < 2;
    setText(place, t("lobby.page", { page: page + 1, pages }));
    previous.setAttribute("aria-disabled", String(page === 0));
    next.setAttribute("aria-disabled", String(page + 1 >= pages));
  };
  /** @param {number} wanted */
  const turnTo = (wanted) => {
    page = Math.max(0, Math.min(wanted, pages - 1));
    askAgain();
  };
  /** @param {"previous" | "next"} name @param {number} by */
  const turner = (name, by) => {
    const onclick = () => turnTo(page + by);
    return h("button", { class: "button", "aria-label": t(`lobby.${name}`), onclick }, icon(name));
  };
  const [previous, next] = [turner("previous", -1), turner("next", 1)];
  const pager = h("div", { class: "lobby-pages", hidden: true }, previous, place, next);

  const askAgain = follow(
    {
      type: "lobby",
      fields: () => ({ page }),
      stop: ["lobby", { page: null }],
      show,
      hear: (notice) => notice.type === "listings" && notice.page === page && show(notice),
      refused: (failure) => root.replaceChildren(errorPage(explain(failure))),
    },
    signal,
  );

  const open = { class: "button", href: `/#/new/${games[0].id}/public` };
  setTitle(t("lobby.title"));
  root.append(
    h(
      "div",
      { class: "lobby stack" },
      h("div", {}, h("h1", {}, t("lobby.title")), h("p", { class: "note" }, t("lobby.how"))),
      h(
        "div",
        { class: "row" },
        !access().denied.match &&
          h("a", { class: "button", href: "/#/match" }, icon("bolt"), t("match.title")),
        h("a", open, icon("friends"), t("lobby.open")),
      ),
      pager,
      list.element,
      empty,
    ),
  );
}
