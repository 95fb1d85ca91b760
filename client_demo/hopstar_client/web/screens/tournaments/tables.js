/** @import { TournamentOk, TournamentTable } from "../../net/protocol.js" */
/** @import { Finder } from "./finder.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt } from "../../ui/refusals.js";
import { AT_FIRST } from "./finder.js";
import { tableButton } from "./interventions.js";
import { hasWon, listOf, resultOf } from "./words.js";

/** A round's tables, each leading to its game: this round's, or an earlier one's. @param {Tournament} tournament @param {Finder} finder */
export function tablesCard(tournament, finder) {
  /** @type {number | undefined} An earlier round that the person has turned to. */
  let wanted = keptDraft()?.round;
  /** @type {TournamentOk | undefined} */
  let earlier;
  let askedFor = "";

  /** @param {number} round */
  const turnTo = (round) => {
    wanted = round < tournament.view.round ? round : undefined;
    keepDraft({ ...keptDraft(), round: wanted });
    tournament.redraw();
  };

  tournament.render(() => {
    // Only this round is pushed. A correction of an earlier one shows in the points.
    const key = String([wanted, tournament.view.standings.map(({ points }) => points)]);
    if (key === askedFor) return;
    askedFor = key;
    if (wanted) attempt(readEarlier());
  });
  async function readEarlier() {
    const key = askedFor;
    const reply = await tournament.request("tournament", { round: wanted });
    if (key !== askedFor) return;
    earlier = reply;
    tournament.redraw();
  }

  return tournament.part(h("section", { class: "card stack tournament-tables" }), () => {
    const { view } = tournament;
    if (!view.round) return [];
    const isRead = earlier?.tables[0]?.round === wanted;
    const current = { tables: [...view.tables, ...(view.results ?? [])], byes: view.byes };
    const { tables, byes } = (wanted ? isRead && earlier : current) || { tables: [], byes: [] };
    // Where the list is cut short, it is the games that hold up the round that are looked for.
    const isLong = tables.length > AT_FIRST.tables;
    const listed = [...tables].sort((a, b) => (isLong ? Number(!b.places) - Number(!a.places) : 0));
    const { shown, more } = finder.pick("tables", listed, ({ players }) => players);
    const names = listOf(byes.map((player) => tournament.nameOf(player)));
    return [
      tournament.isArena
        ? h("h2", {}, t("tournament.games"))
        : pager(wanted ?? view.round, view.round, turnTo),
      h("ul", {}, ...shown.map((table) => tableRow(tournament, table))),
      more,
      names && h("p", { class: "note" }, t("tournament.byes", { names })),
    ];
  });
}

/** @param {number} round @param {number} last @param {(round: number) => void} turnTo */
function pager(round, last, turnTo) {
  /** @param {"previous" | "next"} way @param {number} to */
  const button = (way, to) => {
    const isThere = to >= 1 && to <= last;
    const attributes = {
      id: `round-${way}`,
      class: "quiet",
      "aria-label": t(`tournament.round.${way}`),
      "aria-disabled": String(!isThere),
      onclick: () => isThere && turnTo(to),
    };
    return last > 1 && h("button", attributes, icon(way));
  };
  return h(
    "div",
    { class: "tournament-pager" },
    h("h2", {}, t("tournament.round", { round })),
    button("previous", round - 1),
    button("next", round + 1),
  );
}

/** @param {Tournament} tournament @param {TournamentTable} table */
function tableRow(tournament, table) {
  const { room, number, players, places, corrected } = table;
  const seats = players.map((player, seat) =>
    h(
      "span",
      { class: "tournament-seat", "data-won": hasWon(table, seat) },
      seatMark(tournament.colorOf(seat)),
      h("bdi", {}, tournament.nameOf(player)),
      h("small", {}, resultOf(table, seat)),
    ),
  );
  return h(
    "li",
    { "aria-current": players.some((player) => tournament.isMe(player)) && "true" },
    h(
      "a",
      { id: `table-${room}`, href: `/r/${room}` },
      h("strong", { class: "tournament-number" }, String(number)),
      h("div", {}, ...seats, corrected && h("small", { class: "note" }, t("tournament.corrected"))),
      !places && h("span", { class: "tournament-watch" }, icon("eye"), t("tournament.watch")),
    ),
    tournament.isOrganiser && tableButton(tournament, table),
  );
}
