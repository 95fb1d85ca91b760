/** @import { IconName } from "../ui/icons.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { busyWith } from "../ui/refusals.js";
import { describeSettings } from "./settings-text.js";

/**
 * @typedef {object} Action
 * @property {IconName} icon
 * @property {string} label
 * @property {() => unknown} run
 * @property {() => boolean} [when] Whether it is shown.
 * @property {() => boolean} [ready] Whether it can be used. It keeps its place meanwhile.
 */

/** Add a button to the row under the board. @param {Table} table @param {Action} action */
export function addAction(table, action) {
  const isReady = () => action.ready?.() !== false;
  const onclick = busyWith(async () => isReady() && action.run());
  const attributes = { class: "action", "data-icon": action.icon, onclick };
  const button = h("button", attributes, icon(action.icon), action.label);
  table.slots.actions.append(button);
  table.render(() => {
    button.hidden = action.when?.() === false;
    // `disabled` would drop the keyboard's focus at every change of turn.
    button.setAttribute("aria-disabled", String(!isReady()));
  });
  return button;
}

/** @param {Table} table */
export function actions(table) {
  const label = h("span");
  const audience = h("p", { class: "action audience" }, icon("eye"), icon("lock"), label);
  if (!table.isLocal) table.slots.actions.append(audience);
  table.render(() => {
    const { locked = false } = table.room.settings;
    const count = table.feed.presence?.watching ?? 0;
    audience.classList.toggle("locked", locked);
    setText(label, t(locked ? "table.locked" : "table.audience", { count }));
  });
  addAction(table, { icon: "book", label: t("table.rules"), run: () => openRules(table) });
}

/** @param {Table} table */
function openRules({ game, room, layout }) {
  /** @param {string[]} rules */
  const list = (rules) => h("ul", { class: "points" }, ...rules.map((rule) => h("li", {}, rule)));
  const settings = describeSettings(room);
  openDialog(
    t("table.rules_of", { name: game.nameRules(room.options) }),
    list(game.listRules(room.options, layout)),
    settings.length > 0 && h("h3", {}, t("room.title")),
    settings.length > 0 && list(settings),
    h("a", { class: "button", href: `/#/help/${game.id}` }, icon("book"), t("app.help")),
  );
}
