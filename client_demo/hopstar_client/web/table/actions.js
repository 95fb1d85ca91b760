/** @import { IconName } from "../ui/icons.js" */
/** @import { Table } from "./table.js" */
import { t } from "../app/areas.js";
import { busyWith } from "../app/refusals.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openInvitation } from "./invitation.js";

/**
 * Add a button to the row under the board.
 * @param {Table} table
 * @param {{icon: IconName, label: string, run: () => unknown, when?: () => boolean}} action
 */
export function addAction(table, action) {
  const onclick = busyWith(async () => action.run());
  const button = h("button", { class: "action", onclick }, icon(action.icon), action.label);
  table.slots.actions.append(button);
  table.render(() => {
    button.hidden = action.when?.() === false;
  });
}

/** @param {Table} table */
export function actions(table) {
  audience(table);
  addAction(table, { icon: "book", label: t("table.rules"), run: () => openRules(table) });
  addAction(table, {
    icon: "share",
    label: t("table.invite"),
    run: () => openInvitation(table),
    when: () => table.room.status !== "waiting" || !table.mySeats.length,
  });
  addAction(table, {
    icon: "rotate",
    label: t("table.rotate"),
    run: () => table.stage.rotate(),
    when: () => table.room.seats.length > 1 && table.mySeats.length !== 1,
  });
  addAction(table, {
    icon: "flag",
    label: t("resign.action"),
    run: () => resign(table),
    when: () => table.room.status === "playing" && seatToResign(table) !== undefined,
  });
}

/** @param {Table} table */
function audience(table) {
  const label = h("span");
  table.slots.actions.append(h("p", { class: "action audience" }, icon("eye"), label));
  table.render(() => {
    setText(label, t("table.audience", { count: table.feed.presence?.watching ?? 0 }));
  });
}

/** @param {Table} table */
function openRules({ game, room, layout }) {
  const rules = game.listRules(room.options, layout).map((rule) => h("li", {}, rule));
  openDialog(
    t("table.rules_of", { name: game.nameRules(room.options) }),
    h("ul", { class: "points" }, ...rules),
    h("a", { class: "button", href: `/#/help/${game.id}` }, icon("book"), t("app.help")),
  );
}

/** The next of this browser's seats to move that is still racing. @param {Table} table */
function seatToResign({ mySeats, room }) {
  const racing = mySeats.filter((seat) => !room.last.finished[seat]);
  return racing.find((seat) => seat >= (room.turn ?? 0)) ?? racing.at(0);
}

/** @param {Table} table */
async function resign(table) {
  const seat = seatToResign(table) ?? 0;
  const sure = await confirmed({
    title: t(table.isYou(seat) ? "resign.title" : "resign.title_for", { name: table.nameOf(seat) }),
    text: t(table.room.seats.length > 2 ? "resign.goes_on" : "resign.ends"),
    yes: t("resign.yes"),
    no: t("resign.no"),
  });
  if (sure) await table.request("resign", { seat });
}
