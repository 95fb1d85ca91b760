/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Membership } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { navigate, setTitle } from "../../base/navigation.js";
import { access, accessChanged, accessKnown } from "../../net/access.js";
import { connection, playerName } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { explain } from "../../ui/refusals.js";
import { form, line, linkTo, list, nameInput, note, page, section, titleInput } from "./parts.js";

/** The player's clubs, and making one. @param {ScreenContext} context */
export async function mount({ root, signal }) {
  await accessKnown;
  const mine = h("div", { class: "club-part" });
  const draw = () => {
    const { clubs } = access();
    fill(mine, clubs.length > 0 && section(t("clubs.mine"), list(clubs.map(clubLine))));
  };
  draw();
  accessChanged.on(draw, signal);
  setTitle(t("clubs.title"));
  root.append(
    page(
      t("clubs.title"),
      mine,
      !access().card && making(signal),
      linkTo("/#/card", "key", t("card.title")),
      !access().card &&
        !access().denied.create &&
        linkTo("/#/new-tournament", "trophy", t("clubs.tournament")),
    ),
  );
}

/** @param {Membership} membership */
function clubLine({ club, title, name, organiser }) {
  const open = linkTo(`/#/club/${club}`, null, t("club.open"), "primary");
  return line(title, organiser ? `${name} · ${t("club.organiser")}` : name, open);
}

/** @param {AbortSignal} signal */
function making(signal) {
  const reason = access().denied.create;
  if (reason) return note(explain({ code: "not_allowed", reason, message: "" }));
  const title = titleInput("");
  const name = nameInput("club-name", playerName.get() || t("clubs.make.teacher"));
  const make = async () => {
    const fields = { title: title.value, name: name.value };
    navigate(`/#/club/${(await connection.request("club_create", fields, signal)).club}/add`);
  };
  return section(
    t("clubs.make"),
    note(t("clubs.make.how")),
    form(
      [
        [t("club.title"), title],
        [t("club.name"), name],
      ],
      t("clubs.make.go"),
      make,
    ),
  );
}
