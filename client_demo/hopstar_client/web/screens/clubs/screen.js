/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Failure } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/dom.js" */

import { loadBundle, t } from "../../base/i18n.js";
import { navigated, setTitle } from "../../base/navigation.js";
import { CODE_LENGTH } from "../../net/limits.js";
import { fill, h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { explain } from "../../ui/refusals.js";
import { Club } from "./club.js";
import { overview } from "./overview.js";
import { action, linkTo } from "./parts.js";

/**
 * The organiser's parts, which children need not fetch.
 * @type {Map<string, () => Promise<{draw(club: Club): Child[]}>>}
 */
const OFFICE = new Map([
  ["members", () => import("./office/members.js")],
  ["add", () => import("./office/adding.js")],
  ["cards", () => import("./office/sheet.js")],
  ["settings", () => import("./office/settings.js")],
]);
const TABS = { "": [""], members: ["members", "add", "cards"], settings: ["settings"] };

/** A club's page. @param {ScreenContext} context */
export async function mount({ root, params: [code = "", part = ""], signal }) {
  const load = OFFICE.get(part);
  const [office] = await Promise.all([
    load?.(),
    ...(load ? ["screens/clubs/office", "table/waiting"] : ["games/summary"]).map(loadBundle),
  ]);
  if (signal.aborted) return;
  const club = new Club(code.slice(0, CODE_LENGTH), signal);
  /** @type {HTMLElement | undefined} */
  let page;
  let organised = false;

  club.changed.on(() => {
    const organises = Boolean(club.view.office);
    if (page && organises !== organised) return navigated.emit();
    organised = organises;
    setTitle(club.view.title);
    page ??= h(
      "div",
      { class: "clubs club stack" },
      heading(club),
      organises && tabs(club, office ? part : ""),
      ...(organises && office ? office.draw(club) : overview(club)),
    );
    if (!page.isConnected) fill(root, page);
  }, signal);
  club.refused.on((failure) => fill(root, refusalPage(failure, club)), signal);
  root.append(h("h1", { class: "loading" }, t("club.loading")));
}

/** @param {Club} club */
function heading(club) {
  return club.part(
    ({ title }) => ({ title, name: club.nameOf(club.me) }),
    ({ title, name }) =>
      h("div", { class: "club-head" }, h("h1", {}, title), h("p", {}, t("club.you", { name }))),
  );
}

/** @param {Club} club @param {string} part */
function tabs(club, part) {
  /** @param {number} waiting */
  const links = (waiting) =>
    Object.entries(TABS).map(([tab, parts]) =>
      h(
        "a",
        { href: club.address(tab), "aria-current": parts.includes(part) && "page" },
        t(`club.tab.${tab || "play"}`),
        tab === "members" && waiting > 0 && h("b", {}, String(waiting)),
      ),
    );
  return club.part(
    ({ office }) => office?.applicants.length ?? 0,
    (waiting) => h("nav", { class: "club-tabs" }, ...links(waiting)),
  );
}

/** @param {Failure} failure @param {Club} club */
function refusalPage(failure, club) {
  const next =
    failure.reason === "members_only"
      ? linkTo("/#/card", "key", t("card.title"), "primary")
      : action(null, t("app.retry"), club.retry, "primary");
  return errorPage(explain(failure), next);
}
