/** The organiser's list of members, applicants and the removed. */
/** @import { ClubMember, ClubPerson } from "../../../net/protocol.js" */
/** @import { Club } from "../club.js" */
import { t } from "../../../base/i18n.js";
import { navigate } from "../../../base/navigation.js";
import { openDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { legible } from "../../../ui/names.js";
import { action, agrees, line, linkTo, list, note, section } from "../parts.js";
import { openRenaming } from "../renaming.js";
import { openSheet } from "./sheet.js";

/** @param {Club} club */
export function draw(club) {
  return [
    applicants(club),
    club.part(
      ({ members }) => members.some(({ carded }) => carded),
      (hasCards) =>
        h(
          "div",
          { class: "row" },
          linkTo(club.address("add"), "friends", t("club.add"), "primary"),
          hasCards && linkTo(club.address("cards"), "file", t("office.print")),
        ),
    ),
    members(club),
    removed(club),
  ];
}

/** @param {Club} club */
function applicants(club) {
  /** @param {ClubPerson} applicant */
  const row = ({ player, name }) => {
    const approve = () => club.change("club_set_role", { player, role: "member" });
    const isTaken = club.view.members.some((one) => one.name === name);
    return line(
      name,
      "",
      action(null, t("office.refuse"), () => club.change("club_remove", { player })),
      isTaken && action(null, t("club.rename"), () => openRenaming(club, player)),
      action(null, t("office.approve"), approve, "primary"),
    );
  };
  return club.part(
    ({ office }) => office?.applicants ?? [],
    (waiting) => waiting.length > 0 && section(t("office.applicants"), list(waiting.map(row))),
  );
}

/** @param {Club} club */
function members(club) {
  /** @param {ClubMember & {isHere: boolean}} member */
  const row = (member) => {
    const kind = member.organiser
      ? "club.organiser"
      : member.carded
        ? "office.carded"
        : "office.linked";
    const edit = action("pencil", t("office.edit"), () => openMember(club, member));
    edit.id = `edit-${member.player}`;
    edit.ariaLabel = t("office.edit.named", { name: legible(member.name) });
    return line(member.name, member.isHere ? `${t(kind)} · ${t("office.here")}` : t(kind), edit);
  };
  return club.part(
    (view) => view.members.map((one) => ({ ...one, isHere: view.here.includes(one.player) })),
    (all) => section(t("club.members", { count: all.length }), list(all.map(row))),
  );
}

/** @param {Club} club */
function removed(club) {
  /** @param {ClubPerson} person */
  const row = ({ player, name }) =>
    line(
      name,
      "",
      action(null, t("office.restore"), () => newCard(club, player)),
      action(null, t("office.erase"), () => erase(club, player, name), "grave"),
    );
  return club.part(
    ({ office }) => office?.removed ?? [],
    (people) =>
      people.length > 0 &&
      section(t("office.removed"), note(t("office.removed.how")), list(people.map(row))),
  );
}

/** @param {Club} club @param {ClubMember} member */
function openMember(club, member) {
  const { player, name, carded } = member;
  const choices = [
    action("pencil", t("club.rename"), () => openRenaming(club, player)),
    ...(carded ? cardChoices(club, member) : linkChoices(club, member)),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    legible(name),
    h("div", { class: "club-choices stack", onclick: () => dialog.close() }, ...choices),
  );
}

/** @param {Club} club @param {ClubMember} member */
function cardChoices(club, { player, name }) {
  const named = { name: legible(name) };
  const replace = async () => (await agrees("office.replace", named)) && newCard(club, player);
  const remove = async () =>
    (await agrees("office.withdraw", named)) && club.change("club_remove", { player });
  return [
    action("file", t("office.print.one_card"), () => openSheet(club, [player])),
    action("rotate", t("office.replace"), replace),
    action("exit", t("office.withdraw"), remove),
    action("close", t("office.erase"), () => erase(club, player, name), "grave"),
  ];
}

/** @param {Club} club @param {ClubMember} member */
function linkChoices(club, { player, name, organiser }) {
  const named = { name: legible(name) };
  const [key, role] = organiser ? ["office.dismiss", "member"] : ["office.appoint", "organiser"];
  const setRole = async () =>
    (await agrees(key, named)) && club.change("club_set_role", { player, role });
  const remove = async () =>
    (await agrees("office.remove", named)) && club.change("club_remove", { player });
  const leave = async () => {
    if (!(await agrees("club.leave"))) return;
    await club.ask("club_remove", { player });
    navigate("/#/clubs");
  };
  return [
    action("key", t(key), setRole),
    player === club.me
      ? action("exit", t("club.leave"), leave, "grave")
      : action("exit", t("office.remove"), remove, "grave"),
  ];
}

/** @param {Club} club @param {string} player */
async function newCard(club, player) {
  await club.ask("club_replace_card", { player });
  openSheet(club, [player]);
}

/** @param {Club} club @param {string} player @param {string} name */
async function erase(club, player, name) {
  if (await agrees("office.erase", { name: legible(name) }))
    await club.change("club_remove", { player, erase: true });
}
