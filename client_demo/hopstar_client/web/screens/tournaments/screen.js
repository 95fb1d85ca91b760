/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Tournament } from "./tournament.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { membershipOf } from "../../net/access.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { desk, gatheringCard } from "./desk.js";
import { Finder } from "./finder.js";
import { picture } from "./icons.js";
import { leaveButton, nextCard } from "./next.js";
import { podium } from "./podium.js";
import { sheet } from "./sheet.js";
import { scoringNotes, standingsCard } from "./standings.js";
import { tablesCard } from "./tables.js";
import { openTournament } from "./tournament.js";
import { describeTerms, stage } from "./words.js";

/** @param {ScreenContext} context */
export async function mount(context) {
  // That bundle has the words of the card with the link.
  const [tournament] = await Promise.all([openTournament(context), loadBundle("table/waiting")]);
  if (!tournament || tournament.signal.aborted) return;
  setTitle(tournament.title);
  const finder = new Finder(tournament);
  const scoring = h(
    "details",
    { class: "tournament-fold" },
    h("summary", {}, t("tournament.scoring"), icon("next")),
    h("div", { class: "stack" }, ...scoringNotes(tournament)),
  );
  const page = h(
    "div",
    { class: "tournament" },
    heading(tournament),
    h(
      "div",
      { class: "stack" },
      announcement(tournament),
      tournament.part(h("section", { class: "card" }), () => [podium(tournament)]),
      nextCard(tournament),
      desk(tournament),
      gatheringCard(tournament),
      finder.element,
      standingsCard(tournament, finder),
    ),
    h("div", { class: "stack" }, tablesCard(tournament, finder), scoring, leaveButton(tournament)),
  );
  tournament.render(() => {
    const isRunning = tournament.isOrganiser && tournament.view.status === "playing";
    page.toggleAttribute("data-running", isRunning);
  });
  context.root.replaceChildren(page, sheet(tournament));
}

/** @param {Tournament} tournament */
function heading(tournament) {
  const { title, game, view } = tournament;
  const club = membershipOf(view.club);
  return h(
    "header",
    {},
    club && h("a", { class: "quiet", href: `/#/club/${club.club}` }, icon("previous"), club.title),
    h("h1", {}, title),
    tournament.ticking(h("strong", { class: "tournament-stage" }), () => stage(tournament)),
    h("p", { class: "note tournament-terms" }, describeTerms(game, view.terms)),
  );
}

/** @param {Tournament} tournament */
function announcement(tournament) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { timeStyle: "short" });
  return tournament.part(h("p", { class: "tournament-announcement", role: "status" }), () => {
    const { announcement: said, status } = tournament.view;
    if (!said || status === "ended") return [];
    return [picture("megaphone"), h("bdi", {}, said.text), h("small", {}, format.format(said.at))];
  });
}
