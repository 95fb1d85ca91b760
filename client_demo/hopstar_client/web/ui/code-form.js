import { t } from "../base/i18n.js";
import { navigate } from "../base/navigation.js";
import { readCode } from "../net/room.js";
import { h } from "./dom.js";

/** A form for typing a room's code. */
export function codeForm() {
  const problem = h("p", { id: "code-problem", class: "warning", role: "alert" });
  const input = h("input", {
    id: "code",
    type: "text",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    placeholder: "K7MQ2 XW9BD",
    "aria-describedby": problem.id,
    oninput: () => problem.replaceChildren(),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const code = readCode(input.value);
    if (code) navigate(`/r/${code}`);
    else problem.textContent = t("code.malformed");
  };
  return h(
    "form",
    { class: "code-form field", onsubmit },
    h("label", { for: input.id }, t("code.ask")),
    h("div", {}, input, h("button", { class: "button" }, t("code.go"))),
    problem,
  );
}
