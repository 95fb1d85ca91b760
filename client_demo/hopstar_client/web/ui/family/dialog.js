import { t } from "../../base/i18n.js";
import { reloadAt } from "../../base/navigation.js";
import { chooseProfile, MAX_PROFILES, PROFILE, profiles } from "../../base/profiles.js";
import { addProfile, cleanName, identityOf, newToken } from "../../net/identity.js";
import { NAME_LENGTH } from "../../net/limits.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { profileName } from "../names.js";

/** Change to another person on the same page, so that an invitation is not lost. */
export function choosePerson() {
  /** @param {string} id */
  const become = (id) => {
    chooseProfile(id);
    if (id === PROFILE) dialog.close();
    else reloadAt();
  };
  const people = profiles
    .get()
    .map((id, index) =>
      h(
        "button",
        { class: "button", "aria-pressed": String(id === PROFILE), onclick: () => become(id) },
        h("bdi", {}, profileName(identityOf(id).name.get(), index)),
        id === PROFILE && icon("check"),
      ),
    );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("app.family"),
    h("p", { class: "note" }, t("family.how")),
    h("div", { class: "family" }, ...people),
    people.length < MAX_PROFILES
      ? newcomerForm(become)
      : h("p", { class: "note" }, t("family.full")),
    h("a", { class: "quiet", href: "/#/card" }, icon("key"), t("family.card")),
  );
}

/** @param {(id: string) => void} become */
function newcomerForm(become) {
  const input = h("input", {
    id: "family-name",
    type: "text",
    required: true,
    maxlength: NAME_LENGTH,
    autocomplete: "off",
    enterkeyhint: "done",
    placeholder: t("settings.name.example"),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    input.value = cleanName(input.value);
    if (!input.reportValidity()) return;
    input.disabled = true;
    become(addProfile(newToken(), input.value));
  };
  return h(
    "form",
    { class: "family-add field", onsubmit },
    h("label", { for: input.id }, t("family.new")),
    h("div", {}, input, h("button", { class: "button" }, t("family.add"))),
  );
}
