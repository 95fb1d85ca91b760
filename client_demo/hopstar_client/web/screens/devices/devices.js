/** @import { Device } from "../../net/protocol.js" */
/** @import { Page } from "./screen.js" */
import { t } from "../../base/i18n.js";
import { readClock } from "../../base/time-text.js";
import { deviceLabel } from "../../net/device.js";
import { connection, shareable } from "../../net/session.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/notices.js";
import { attempt } from "../../ui/refusals.js";
import { action, added, card, codeToCarry, listItem } from "./parts.js";

const TICK_MS = 1000;
const TICKS_BETWEEN_LOOKS = 2;

/** @param {Page} page */
export function devicesCard(page) {
  const devices = [...page.account.devices].sort((a, b) => Number(b.current) - Number(a.current));
  return card(
    t("devices.mine"),
    t("devices.mine.how"),
    h("ul", { class: "device-list" }, ...devices.map((device) => item(device, page))),
    action("device", t("devices.add"), () => offerCode(page), "primary"),
    h("a", { class: "button", href: "/#/link" }, icon("key"), t("link.title")),
  );
}

/** @param {Device} device @param {Page} page */
function item({ device, label, added_at, current, notified }, { refresh }) {
  const name = label ?? ((current && deviceLabel()) || t("devices.unnamed"));
  const remove = async () => {
    const words = { title: t("devices.remove.sure", { name }), text: t("devices.remove.text") };
    if (!(await confirmed({ ...words, yes: t("devices.remove"), no: t("app.cancel") }))) return;
    await connection.request("remove_device", { device });
    await refresh();
  };
  const facts = [current ? t("devices.this") : added(added_at), notified && t("devices.notified")];
  return listItem("device", name, facts, current ? undefined : remove);
}

/** A code for the other device. The dialog closes by itself once that has used it. @param {Page} page */
async function offerCode(page) {
  const { account, refresh, signal } = page;
  const { code, expires_at } = await connection.request("link", { device: deviceLabel() }, signal);
  const time = h("p", { class: "note code-time", role: "timer" });
  const offer = h("div", { class: "stack" }, codeToCarry(code, signal), time);
  const dialog = openDialog(
    t("devices.add"),
    offer,
    h("p", {}, t("devices.add.how", { address: shareable("").url.replace(/^\w+:\/\//, "") })),
    h("p", { class: "note" }, t("devices.add.private")),
  );

  const look = async () => {
    const now = await refresh();
    if (!dialog.open || !now || now.devices.length <= Math.max(1, account.devices.length)) return;
    dialog.close();
    toast(t("devices.add.done"));
  };
  const renew = async () => {
    dialog.close();
    await offerCode(page);
  };
  let ticks = 0;
  const tick = () => {
    const left = (expires_at ?? 0) - connection.now();
    setText(time, t("devices.add.left", { time: readClock(Math.max(0, left)) }));
    if (++ticks % TICKS_BETWEEN_LOOKS === 0 && connection.status === "online") attempt(look());
    if (left > 0) return;
    clearInterval(ticker);
    fill(
      offer,
      h("p", { role: "status" }, t("devices.add.expired")),
      action("rotate", t("devices.add.again"), renew, "primary"),
    );
  };
  const ticker = setInterval(tick, TICK_MS);
  tick();
  dialog.addEventListener("close", () => clearInterval(ticker));
  signal.addEventListener("abort", () => dialog.close());
}
