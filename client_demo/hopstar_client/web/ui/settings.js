import { loadBundle, t } from "../base/i18n.js";
import { downloaded, THEMES, theme } from "../base/preferences.js";
import { access, membershipOf } from "../net/access.js";
import { cleanName } from "../net/identity.js";
import { NAME_LENGTH } from "../net/limits.js";
import { playerName } from "../net/session.js";
import { choiceGroup } from "./choice.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./notices.js";

export function openSettings() {
  const card = membershipOf(access().card);
  // A card's name is the organiser's to change.
  const name = card
    ? h("p", {}, t("settings.carded", { name: card.name, title: card.title }))
    : nameField();
  const done = h("button", { class: "button primary pinned" }, t("app.done"));
  const changePerson = () => {
    dialog.close();
    openFamily();
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("settings.title"),
    h(
      "form",
      { class: "stack", method: "dialog" },
      name,
      choiceGroup({
        name: "theme",
        label: t("settings.theme"),
        choices: THEMES.map((value) => ({ value, label: t(`settings.theme.${value}`) })),
        value: theme.get(),
        onChange: (value) => theme.set(value),
      }),
      h(
        "div",
        { class: "row settings-more" },
        h(
          "button",
          { class: "quiet", type: "button", onclick: changePerson },
          icon("friends"),
          t("app.family"),
        ),
        h("a", { class: "quiet", href: "/#/devices" }, icon("key"), t("app.devices")),
        ("offline" in document.documentElement.dataset || downloaded.get()) &&
          navigator.serviceWorker &&
          h("a", { class: "quiet", href: "/#/offline" }, icon("download"), t("app.download")),
        access().blocked.length > 0 &&
          h("a", { class: "quiet", href: "/#/blocked" }, icon("eye"), t("settings.blocked")),
      ),
      done,
    ),
  );
}

/** The people who share this device. Few do, so the dialog is fetched when it is asked for. */
export async function openFamily() {
  try {
    const [family] = await Promise.all([import("./family/dialog.js"), loadBundle("ui/family")]);
    family.choosePerson();
  } catch {
    toast(t("app.load_failed"));
  }
}

/** Where the person types their name. It takes effect when they leave the field. */
function nameField() {
  const input = h("input", {
    type: "text",
    maxlength: NAME_LENGTH,
    autocomplete: "off",
    enterkeyhint: "done",
    placeholder: t("settings.name.example"),
    value: playerName.get(),
    onchange: () => {
      input.value = cleanName(input.value);
      playerName.set(input.value);
    },
  });
  return h("label", { class: "field" }, h("span", {}, t("settings.name")), input);
}
