/** @import { Passkey } from "../../net/protocol.js" */
/** @import { Page } from "./screen.js" */
import { t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { deviceLabel } from "../../net/device.js";
import { connection, playerName, shareable } from "../../net/session.js";
import { copyText } from "../../ui/clipboard.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { toast } from "../../ui/notices.js";
import { action, added, card, codeToCarry, listItem } from "./parts.js";
import { addPasskey, hasPasskeys } from "./passkeys.js";

/** What brings the player back when every device is lost. @param {Page} page */
export function waysBackCard(page) {
  const { passkeys, recovery_code_at: printed } = page.account;
  const items = [
    ...passkeys.map((passkey) => item(passkey, page)),
    printed !== null && listItem("file", t("back.code"), [added(printed)]),
  ];
  const section = card(
    t("back.title"),
    t(hasPasskeys() ? "back.how" : "back.how.code"),
    items.some(Boolean) && h("ul", { class: "device-list" }, ...items),
    hasPasskeys() && action("key", t("back.passkey.add"), () => makePasskey(page)),
    action("file", t(printed ? "back.code.again" : "back.code.make"), () => makeCode(page)),
  );
  section.id = "ways-back";
  return section;
}

/** @param {Passkey} passkey @param {Page} page */
function item({ passkey, label, added_at }, { refresh }) {
  const remove = async () => {
    const words = { title: t("back.passkey.remove"), text: t("back.passkey.remove.text") };
    if (!(await confirmed({ ...words, yes: t("devices.remove"), no: t("app.cancel") }))) return;
    await connection.request("remove_passkey", { passkey });
    await refresh();
  };
  return listItem("key", t("back.passkey"), [label ?? false, added(added_at)], remove);
}

/** @param {Page} page */
async function makePasskey({ refresh, signal }) {
  try {
    await addPasskey(signal);
  } catch (error) {
    if (!(error instanceof DOMException) || signal.aborted) throw error;
    return toast(
      t(error.name === "InvalidStateError" ? "back.passkey.exists" : "back.passkey.failed"),
    );
  }
  toast(t("back.passkey.done"));
  await refresh();
}

/** @param {Page} page */
async function makeCode({ account, refresh, signal }) {
  const words = { title: t("back.code.replace"), text: t("back.code.replace.text") };
  const answers = { yes: t("back.code.replace.yes"), no: t("app.cancel") };
  if (account.recovery_code_at && !(await confirmed({ ...words, ...answers }))) return;
  const { code } = await connection.request("recovery_code", { device: deviceLabel() }, signal);
  const outcome = h("p", { class: "code-once unprinted", role: "status" }, t("back.code.once"));
  const copy = async () => {
    outcome.textContent = t((await copyText(code)) ? "back.code.copied" : "app.copy_failed");
  };
  const whose = ["Hopstar", legible(playerName.get()), nameDay(connection.now())];
  const dialog = openDialog(
    t("back.code"),
    h("p", { class: "note code-time" }, whose.filter(Boolean).join(" · ")),
    codeToCarry(code, signal),
    outcome,
    h("p", {}, t("back.code.how", { address: shareable("").url.replace(/^\w+:\/\//, "") })),
    h("p", { class: "note" }, t("back.code.private")),
    h(
      "div",
      { class: "row unprinted" },
      action("copy", t("app.copy"), copy),
      action("file", t("back.code.print"), async () => print(), "primary"),
    ),
  );
  dialog.classList.add("printable");
  await refresh();
}
