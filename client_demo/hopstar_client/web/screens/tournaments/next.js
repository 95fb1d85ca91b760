/** @import { Tournament } from "./tournament.js" */

import { t } from "../../base/i18n.js";
import { access } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { cleanName } from "../../net/identity.js";
import { NAME_LENGTH } from "../../net/limits.js";
import { playerName } from "../../net/session.js";
import { answerTo } from "../../table/tournament/answers.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { busyWith } from "../../ui/refusals.js";
import { form, requiredText } from "./form.js";
import { listOf, outlook } from "./words.js";

/** One sentence on what happens next for this person, and what they can do about it. @param {Tournament} tournament */
export function nextCard(tournament) {
  const entry = entryForm(tournament);
  tournament.render(() => {
    entry.hidden = !lacksName(tournament) && (!mayEnter(tournament) || tournament.isOrganiser);
  });
  return h(
    "section",
    { class: "card stack tournament-next" },
    tournament.ticking(h("p"), () => sentence(tournament)),
    entry,
    tournament.part(h("div", { class: "row" }), () => {
      const room = ownTable(tournament)?.room;
      const go = { class: "button primary large", href: `/r/${room}` };
      return [room && h("a", go, t("tournament.go"))];
    }),
  );
}

/** @param {Tournament} tournament */
export function mayEnter({ view, mine }) {
  return view.status !== "ended" && (!mine || mine.status === "left");
}

/** Strangers are not shown a name that the server's screen has caught. @param {Tournament} tournament */
function lacksName({ view, mine }) {
  return view.status === "waiting" && !view.club && mine?.status === "in" && !mine.name;
}

/** The table at which the person still has moves to make. @param {Tournament} tournament */
function ownTable({ code, tablesInPlay }) {
  const call = access().tournaments.find(({ tournament }) => tournament === code);
  return tablesInPlay.find(({ room }) => room === call?.room && answerTo(room) !== "finished");
}

/** @param {Tournament} tournament */
function sentence(tournament) {
  const { view, mine, isArena, isOrganiser, tablesInPlay } = tournament;
  if (mayEnter(tournament) && !isOrganiser) {
    return t(mine ? "tournament.you.left" : `tournament.you.invited.${view.status}`);
  }
  if (lacksName(tournament)) return t("tournament.you.nameless");
  if (!mine || view.paused) return outlook(tournament);
  if (view.status === "ended") {
    const words = { rank: mine.rank, of: view.standings.length, count: mine.points };
    return mine.played ? t("tournament.you.ended", words) : outlook(tournament);
  }
  if (mine.status === "left") return outlook(tournament);
  if (view.status === "waiting") return t(`tournament.you.${isOrganiser ? "start" : "in"}`);
  const table = ownTable(tournament);
  if (table) {
    const others = table.players.filter((player) => !tournament.isMe(player));
    const names = listOf(others.map((player) => tournament.nameOf(player)));
    return t("tournament.you.seated", { number: table.number, names });
  }
  if (isArena) return t("tournament.you.arena");
  if (!tablesInPlay.length) return outlook(tournament);
  if (view.byes.includes(mine.player)) {
    return t("tournament.you.bye", { count: view.terms.bye_points });
  }
  const hasPlayed = view.tables.some(({ players }) => players.includes(mine.player));
  if (hasPlayed) return t("tournament.you.done", { count: tablesInPlay.length });
  return t(view.round === view.rounds ? "tournament.you.too_late" : "tournament.you.late");
}

/** In a club people have its names for them, so only a link asks for one. @param {Tournament} tournament */
export function entryForm(tournament) {
  const asksName = !tournament.view.club;
  const name = requiredText({
    maxlength: NAME_LENGTH,
    enterkeyhint: "go",
    placeholder: t("settings.name.example"),
    value: playerName.get(),
  });
  playerName.changed.on(() => {
    name.value = playerName.get();
  }, tournament.signal);
  const enter = async () => {
    if (asksName) playerName.set(cleanName(name.value));
    await tournament.request("tournament_join").catch(reword);
    entry.closest("dialog")?.close();
  };
  /** @type {HTMLFormElement} */
  const entry = form(
    enter,
    asksName && h("label", { class: "field" }, h("span", {}, t("tournament.your_name")), name),
    h("button", { class: "button primary large" }, t("tournament.join")),
  );
  return entry;
}

/** The usual words for "removed" speak of a table's host. @param {unknown} error */
function reword(error) {
  if (!(error instanceof Refusal) || error.failure.reason !== "removed") throw error;
  toast(t("tournament.you.removed"));
}

/** @param {Tournament} tournament */
export function leaveButton(tournament) {
  const leave = async () => {
    const isSure = await confirmed({
      title: t("tournament.leave.ask"),
      text: t(ownTable(tournament) ? "tournament.leave.forfeits" : "tournament.leave.means"),
      yes: t("tournament.leave"),
      no: t("tournament.leave.no"),
    });
    if (isSure) await tournament.request("tournament_leave");
  };
  return tournament.part(h("div", { class: "row" }), () => [
    tournament.view.status !== "ended" &&
      !mayEnter(tournament) &&
      h("button", { class: "quiet", onclick: busyWith(leave) }, t("tournament.leave")),
  ]);
}
