/** @import { ClubMember } from "../../net/protocol.js" */
/** @import { Club } from "./club.js" */
import { t } from "../../base/i18n.js";
import { FRONT_GAME } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { busyWith } from "../../ui/refusals.js";
import { aboutPlayer } from "../../ui/safety/dialogs.js";
import { linkTo, note, section } from "./parts.js";

const COUNTS = /** @type {const} */ (["games", "wins", "draws", "losses"]);

/** The table of members: most wins first, and otherwise in the order of the list. @param {Club} club */
export function standings(club) {
  /** @param {ClubMember} member */
  const open = ({ player, name }) => {
    const choose = `/#/new/club/${club.code}/${player}`;
    return aboutPlayer({
      player,
      name,
      extra: [linkTo(choose, "play", t("club.challenge"), "primary")],
    });
  };
  /** @param {ClubMember} member */
  const row = (member) => {
    const { player, name, organiser } = member;
    const label = [h("bdi", {}, name), " ", organiser && h("small", {}, t("club.organiser"))];
    const onclick = busyWith(() => open(member));
    const isMe = player === club.me;
    return h(
      "tr",
      { "data-me": isMe },
      h(
        "th",
        { scope: "row" },
        isMe ? h("span", {}, ...label) : h("button", { id: `member-${player}`, onclick }, ...label),
      ),
      ...COUNTS.map((count) => h("td", {}, String(member[count]))),
    );
  };
  const headings = ["name", ...COUNTS].map((key) =>
    h("th", { scope: "col" }, t(`club.column.${key}`)),
  );
  return club.part(
    ({ members }) => [...members].sort((a, b) => b.wins - a.wins),
    (members) =>
      section(
        t("club.members", { count: members.length }),
        h(
          "table",
          { class: "club-table" },
          h("thead", {}, h("tr", {}, ...headings)),
          h("tbody", {}, ...members.map(row)),
        ),
        note(t("club.members.how")),
        linkTo(`/#/ratings/${FRONT_GAME}/${club.code}`, "chart", t("club.leaderboard")),
      ),
  );
}
