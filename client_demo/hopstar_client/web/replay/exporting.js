import { t } from "../base/i18n.js";
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Show a record, to download or to copy.
 * @param {string} record @param {string} name The file's.
 */
export function offerRecord(record, name) {
  const outcome = h("p", { role: "status", class: "note" }, t("export.how"));
  const copy = async () => {
    outcome.textContent = t((await copyText(record)) ? "export.copied" : "app.copy_failed");
  };
  const href = URL.createObjectURL(new Blob([record], { type: "text/plain;charset=utf-8" }));
  const download = { class: "button primary", href, download: `${name}.txt` };
  const dialog = openDialog(
    t("export.title"),
    h("textarea", { readonly: true, rows: 9, "aria-label": t("export.text") }, record),
    outcome,
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: copy }, icon("copy"), t("app.copy")),
      h("a", download, icon("download"), t("export.download")),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}
