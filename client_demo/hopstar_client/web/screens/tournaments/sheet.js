/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { membershipOf } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { podium } from "./podium.js";
import { scoringNotes, standingsTable } from "./standings.js";
import { describeTerms, stage } from "./words.js";

/** The results on paper, with every row. It is filled only while the page is printed. @param {Tournament} tournament */
export function sheet(tournament) {
  const paper = h("article", { class: "tournament-sheet" });
  const draw = () => {
    const { view, game, title } = tournament;
    const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long" });
    fill(
      paper,
      view.club && h("p", {}, membershipOf(view.club)?.title),
      h("h1", {}, title),
      h("p", {}, `${describeTerms(game, view.terms)} · ${stage(tournament)}`),
      podium(tournament),
      standingsTable(tournament, view.standings, false),
      h(
        "footer",
        {},
        ...scoringNotes(tournament),
        h("p", {}, t("tournament.printed", { day: format.format(connection.now()) })),
      ),
    );
  };
  addEventListener("beforeprint", draw, { signal: tournament.signal });
  addEventListener("afterprint", () => fill(paper), { signal: tournament.signal });
  return paper;
}
