/** @import { Standing } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Finder } from "./finder.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { entrantButton } from "./interventions.js";
import { describeScoring, rankOf } from "./words.js";

/** Before the start, who has entered; after it, who is ahead. @param {Tournament} tournament @param {Finder} finder */
export function standingsCard(tournament, finder) {
  return tournament.part(h("section", { class: "card stack tournament-standings" }), () => {
    const { status, standings } = tournament.view;
    const all = status === "waiting" && !tournament.isOrganiser ? tournament.entrants : standings;
    if (!all.length) return [];
    const { shown, more } = finder.pick("standings", all, ({ player }) => [player]);
    const count = tournament.entrants.length;
    return [
      h(
        "h2",
        {},
        t(status === "waiting" ? "tournament.entrants" : "tournament.standings", { count }),
      ),
      standingsTable(tournament, shown, tournament.isOrganiser && status !== "ended"),
      more,
    ];
  });
}

/** @param {Tournament} tournament @param {Standing[]} rows @param {boolean} hasButtons */
export function standingsTable(tournament, rows, hasButtons) {
  const { status, terms } = tournament.view;
  const isRanked = status !== "waiting";
  const ties = describeScoring(terms).ties.map(({ name }) => name);
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const columns = (tag, [rank, name, points, played, button, ...tieBreaks]) => [
    isRanked && h(tag, { class: "rank" }, rank),
    h(tag, { class: "name" }, name),
    isRanked && h(tag, { class: "total" }, points),
    isRanked && h(tag, { class: "played" }, played),
    ...(isRanked ? tieBreaks : []).map((value) => h(tag, { class: "tie" }, value)),
    hasButtons && h(tag, { class: "tool" }, button),
  ];
  const headings = ["rank", "name", "points", "played"].map((key) => t(`tournament.column.${key}`));
  const tools = h("span", { class: "sr-only" }, t("tournament.column.tools"));
  const lines = rows.map((row) =>
    h(
      "tr",
      { "aria-current": tournament.isMe(row.player) && "true", "data-status": row.status },
      ...columns("td", [
        h("span", { "data-rank": row.points > 0 && row.rank }, rankOf(tournament, row)),
        nameCell(tournament, row),
        String(row.points),
        String(row.played),
        hasButtons && entrantButton(tournament, row),
        ...row.tie_breaks.map(String),
      ]),
    ),
  );
  return h(
    "table",
    { class: "tournament-ranks" },
    h("thead", { hidden: !isRanked }, h("tr", {}, ...columns("th", [...headings, tools, ...ties]))),
    h("tbody", {}, ...lines),
  );
}

/** @param {Tournament} tournament @param {Standing} row */
function nameCell(tournament, { player, status, here }) {
  const isOn = tournament.view.status !== "ended";
  const tag = status === "left" ? "left" : isOn && !here && "away";
  return h(
    "div",
    {},
    isOn && h("i", { class: "tournament-dot", "data-here": here && status !== "left" }),
    h("bdi", {}, tournament.nameOf(player)),
    tournament.isMe(player) && h("small", { class: "you" }, t("tournament.tag.you")),
    tag && h("small", {}, t(`tournament.tag.${tag}`)),
  );
}

/** @param {Tournament} tournament */
export function scoringNotes({ view }) {
  const { points, ties } = describeScoring(view.terms);
  const meanings = ties.map(({ name, meaning }) =>
    h("li", {}, h("strong", {}, name), t("tournament.scoring.means", { meaning })),
  );
  return [
    h("ul", { class: "points" }, ...points.map((line) => h("li", {}, line))),
    h("p", {}, t("tournament.scoring.ties")),
    h("ol", { class: "points" }, ...meanings),
    h("p", {}, t("tournament.scoring.shared")),
  ];
}
