/** @import { Club } from "./club.js" */
import { t } from "../../base/i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { form, nameInput } from "./parts.js";

/** @param {Club} club @param {string} player A member's or an applicant's. */
export function openRenaming(club, player) {
  const people = [...club.view.members, ...(club.view.office?.applicants ?? [])];
  const name = nameInput("member-name", people.find((one) => one.player === player)?.name ?? "");
  const rename = async () => {
    await club.change("club_rename", { player, name: name.value });
    dialog.close();
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("club.rename"),
    form([[t("club.rename.label"), name]], t("club.save"), rename),
  );
  name.select();
}
