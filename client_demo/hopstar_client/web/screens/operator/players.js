/** @import { Banned, Desk, Found } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { readCode } from "../../net/room.js";
import { fill, h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { attempt } from "../../ui/refusals.js";
import {
  button,
  form,
  labelled,
  list,
  note,
  row,
  section,
  textInput,
  typed,
  when,
  who,
} from "./parts.js";
import { askToBan, askToClose } from "./sanctions.js";

const SEARCH_LENGTH = 200;
const TEXT_LENGTH = 64;

/** @param {Desk} desk */
export async function players(desk) {
  const input = textInput(SEARCH_LENGTH);
  const [results, banned] = [h("div", { class: "stack" }), h("div")];
  const search = async () => {
    // A room's link may be pasted whole.
    const text = (typed(input).match(/\/r\/(\w+)/)?.[1] ?? typed(input)).slice(0, TEXT_LENGTH);
    if (!text) return;
    /** @type {Found[]} */
    const found = await desk.ask("find", { text });
    const room = readCode(text);
    fill(
      results,
      room && button(t("operator.close.named", { room }), async () => askToClose(desk, room)),
      list(
        found.map((one) => foundRow(desk, one, () => attempt(refresh()))),
        t("operator.find.none"),
      ),
    );
  };
  const refresh = async () => {
    /** @type {[Banned[], void]} */
    const [bans] = await Promise.all([desk.ask("bans"), search()]);
    const rows = bans.map((ban) => banRow(desk, ban, refresh));
    fill(banned, list(rows, t("operator.bans.none")));
  };
  await refresh();
  const finder = form(
    search,
    labelled(t("operator.find.by"), input),
    h("button", { class: "button primary" }, t("operator.find.go")),
  );
  return [section(t("operator.find"), finder, results), section(t("operator.bans"), banned)];
}

/** @param {Desk} desk @param {Found} found @param {() => unknown} changed */
function foundRow(desk, found, changed) {
  const facts = note(
    t("operator.find.rooms", { count: found.rooms }),
    when(found.seen_at),
    found.reporters > 0 && h("b", {}, t("operator.find.reporters", { count: found.reporters })),
    found.banned && h("b", {}, t("operator.find.banned")),
  );
  const ban = async () => askToBan(desk, found, changed);
  return row([who(found), facts], button(t("operator.ban"), ban));
}

/** @param {Desk} desk @param {Banned} ban @param {() => Promise<void>} changed */
function banRow(desk, ban, changed) {
  const facts = note(
    ban.until ? t("operator.bans.until", { time: when(ban.until) }) : t("operator.for_good"),
    ban.network && t("operator.bans.networks", { count: ban.networks }),
    ban.reason && h("bdi", {}, ban.reason),
  );
  const lift = async () => {
    await desk.ask("lift", { player: ban.player });
    toast(t("operator.lift.done"));
    await changed();
  };
  return row([who(ban), facts], button(t("operator.lift"), lift));
}
