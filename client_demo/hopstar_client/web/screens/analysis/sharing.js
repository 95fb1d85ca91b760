import { t } from "../../base/i18n.js";
import { shareable } from "../../net/session.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** The link to all that is on the board, and its position as text. @param {string} address @param {string} position */
export function offerLink(address, position) {
  const { url } = shareable(address);
  const outcome = h("p", { role: "status", class: "note" }, t("analysis.share.how"));
  /** @param {string} label @param {string} text @param {string} kind */
  const copyButton = (label, text, kind) => {
    const onclick = async () => {
      outcome.textContent = t((await copyText(text)) ? "export.copied" : "app.copy_failed");
    };
    return h("button", { class: `button ${kind}`, onclick }, icon("copy"), label);
  };
  /** @param {string} label @param {string} value */
  const field = (label, value) =>
    h(
      "label",
      { class: "field" },
      h("span", {}, label),
      h("input", { type: "text", readonly: true, value }),
    );
  // It rejects when the person closes the phone's sheet.
  const send = () => navigator.share({ url }).catch(() => {});
  openDialog(
    t("analysis.share"),
    outcome,
    field(t("analysis.share.link"), url),
    field(t("editor.text.label"), position),
    h(
      "div",
      { class: "row" },
      copyButton(t("analysis.share.copy_position"), position, ""),
      copyButton(t("analysis.share.copy_link"), url, "primary"),
      "share" in navigator &&
        h("button", { class: "button", onclick: send }, icon("share"), t("analysis.share.send")),
    ),
  );
}
