import { t } from "../base/i18n.js";
import { THEMES, theme } from "../base/preferences.js";
import { cleanName, NAME_LENGTH, playerName } from "../net/session.js";
import { choiceGroup } from "./choice.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

export function openSettings() {
  const name = nameField();
  const done = h("button", { class: "button primary" }, t("app.done"));
  openDialog(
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
      done,
    ),
  );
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
