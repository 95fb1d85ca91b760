/** What every member sees: what waits for them, who is here, and how everybody has done. */
/** @import { ClubMember, ClubTournament } from "../../net/protocol.js" */
/** @import { Club } from "./club.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { nameDay } from "../../base/time-text.js";
import { access, accessChanged } from "../../net/access.js";
import { signOut } from "../../net/cards.js";
import { connection } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { busyWith } from "../../ui/refusals.js";
import { challenge, challenges } from "./challenges.js";
import { liveGames, ownGames, results, sitsAt } from "./games.js";
import { action, agrees, line, linkTo, list, note, section } from "./parts.js";
import { openRenaming } from "./renaming.js";
import { standings } from "./standings.js";

/** @param {Club} club */
export function overview(club) {
  accessChanged.on(() => club.changed.emit(), club.signal);
  return [
    challenges(club),
    club.view.office && firstStep(club),
    tournaments(club, (status) => status !== "ended", "club.tournaments"),
    ownGames(club),
    whoIsHere(club),
    liveGames(club),
    standings(club),
    results(club),
    tournaments(club, (status) => status === "ended", "club.tournaments.past"),
    ownPlace(club),
  ];
}

/** @param {Club} club */
function firstStep(club) {
  return club.part(
    ({ members }) => members.length > 1,
    (hasMembers) =>
      hasMembers
        ? linkTo(`/#/new-tournament/${club.code}`, "trophy", t("club.start"), "primary large")
        : linkTo(club.address("add"), "friends", t("club.add"), "primary large"),
  );
}

/** @param {Club} club @param {(status: string) => boolean} wanted @param {string} key */
function tournaments(club, wanted, key) {
  /** @param {ClubTournament} one */
  const row = ({ tournament, title, status, created_at }) =>
    line(
      legible(title) || t("club.tournament"),
      `${t(`club.tournament.${status}`)} · ${nameDay(created_at)}`,
      linkTo(
        `/#/tournament/${tournament}`,
        null,
        t("club.open"),
        status === "ended" ? "" : "primary",
      ),
    );
  return club.part(
    (view) => view.tournaments.filter(({ status }) => wanted(status)),
    (held) => held.length > 0 && section(t(key), list(held.map(row))),
  );
}

/** One tap on a name is a challenge. @param {Club} club */
function whoIsHere(club) {
  /** @param {ClubMember} member */
  const isAsked = ({ player }) =>
    player !== club.me && club.view.here.includes(player) && !access().blocked.includes(player);
  /** @param {string} player */
  const isPlaying = (player) =>
    club.view.tables.some(
      (table) =>
        table.status === "playing" &&
        table.pace === "live" &&
        sitsAt(table, player) &&
        table.seats.some(
          (seat) => seat.player !== player && club.view.here.includes(seat.player ?? ""),
        ),
    );
  /** @param {{player: string, name: string, playing: boolean}} member */
  const tile = ({ player, name, playing }) =>
    h(
      "button",
      {
        id: `here-${player}`,
        class: "button",
        "data-playing": playing,
        onclick: busyWith(() => challenge(club, player)),
      },
      h("bdi", {}, name),
      " ",
      h("small", {}, t(playing ? "club.here.playing" : "club.here.challenge")),
    );
  return section(
    t("club.here"),
    club.part(
      ({ members }) =>
        members
          .filter(isAsked)
          .map(({ player, name }) => ({ player, name, playing: isPlaying(player) })),
      (here) =>
        here.length ? h("div", { class: "club-here" }, ...here.map(tile)) : note(t("club.alone")),
    ),
    linkTo(`/#/new/club/${club.code}`, "grid", t("club.table")),
  );
}

/** @param {Club} club */
function ownPlace(club) {
  if (club.member(club.me)?.carded) return action("exit", t("card.out"), signOut);
  if (club.view.office) return undefined;
  const leave = async () => {
    if (!(await agrees("club.leave"))) return;
    await connection.request("club_remove", { club: club.code, player: club.me });
    navigate("/#/clubs");
  };
  return h(
    "div",
    { class: "row" },
    action("pencil", t("club.rename"), () => openRenaming(club, club.me)),
    action("exit", t("club.leave"), leave),
  );
}
