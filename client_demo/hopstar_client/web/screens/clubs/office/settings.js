/** @import { Club } from "../club.js" */
import { t } from "../../../base/i18n.js";
import { navigate } from "../../../base/navigation.js";
import { LEAVE_LINE } from "../../../net/session.js";
import { shareCard } from "../../../table/waiting/invitation.js";
import { choiceGroup } from "../../../ui/choice.js";
import { h } from "../../../ui/dom.js";
import { legible } from "../../../ui/names.js";
import { toast } from "../../../ui/notices.js";
import { attempt } from "../../../ui/refusals.js";
import { action, agrees, form, linkTo, note, section, titleInput } from "../parts.js";

/** @param {Club} club */
export function draw(club) {
  return [
    section(
      t("office.rules"),
      setting(club, "chat", ["off", "phrases", "text"], () => club.view.chat),
      setting(club, "strangers", [false, true], () => club.view.strangers),
    ),
    section(
      t("office.link"),
      setting(club, "joining", ["closed", "approval", "open"], () => club.view.office?.joining),
      club.part(
        ({ office }) => office?.joining !== "closed" && office?.key,
        (key) => key && joiningLink(club, key),
      ),
    ),
    club.part(
      ({ title }) => title,
      (title) => section("", titleForm(club, title)),
    ),
    section(
      t("office.keep"),
      note(t("office.keep.how")),
      linkTo("/#/devices/back", "key", t("app.devices")),
    ),
    action("close", t("office.delete"), () => deleteClub(club), "grave"),
  ];
}

/**
 * It takes effect at a tap. If that is refused, the tiles go back to what the club has.
 * @param {Club} club @param {string} name @param {(string | boolean)[]} values
 * @param {() => string | boolean | undefined} current
 */
function setting(club, name, values, current) {
  let answers = 0;
  /** @param {string | boolean} value */
  const onChange = async (value) => {
    await attempt(club.change("club_configure", { [name]: value }));
    answers++;
    club.changed.emit();
  };
  return club.part(
    () => ({ value: current() ?? "", answers }),
    ({ value }) =>
      choiceGroup({
        name: `club-${name}`,
        label: t(`office.${name}`),
        choices: values.map((one) => ({ value: one, label: t(`office.${name}.${one}`) })),
        value,
        onChange,
        note: t(`office.${name}.${value}.how`),
      }),
  );
}

/** @param {Club} club @param {string} key */
function joiningLink(club, key) {
  const link = {
    path: `/${LEAVE_LINE}#/join/${key}`,
    label: t("office.link"),
    beside: h("p", { class: "club-link-how" }, t("office.link.how")),
    message: t("office.link.message", { club: legible(club.view.title) }),
  };
  const replace = async () =>
    (await agrees("office.link.replace")) && club.change("club_configure", { new_key: true });
  return h(
    "div",
    { class: "stack" },
    shareCard(link, club.signal),
    action("rotate", t("office.link.replace"), replace),
  );
}

/** @param {Club} club @param {string} title */
function titleForm(club, title) {
  const input = titleInput(title);
  const save = async () => {
    await club.change("club_configure", { title: input.value });
    toast(t("office.saved"));
  };
  return form([[t("club.title"), input]], t("club.save"), save);
}

/** @param {Club} club */
async function deleteClub(club) {
  if (!(await agrees("office.delete", { club: legible(club.view.title) }))) return;
  await club.ask("club_delete");
  navigate("/#/clubs");
  toast(t("office.deleted"));
}
