/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft } from "../../base/navigation.js";
import { playerName } from "../../net/session.js";
import { attempt } from "../../ui/refusals.js";
import { openSettings } from "../../ui/settings.js";
import { ask } from "../question.js";

/** The name that the person knows to be hidden. The history entry keeps it over a reload. */
let acknowledged = keptDraft()?.hiddenName ?? "";

/** Among strangers the server leaves out a name that it screens. Say so, once. @param {Table} table */
export function hiddenName(table) {
  let [tried, refused] = ["", ""];
  const unseenName = () => {
    const { seats, settings } = table.room;
    const isNameless = seats.some(({ name }, seat) => !name && table.mayRename(seat));
    const isScreened = settings.public || settings.matched || settings.screened;
    return isNameless && isScreened ? playerName.get() : "";
  };
  // A new name may only be on its way, so it counts as hidden once a `join` has left it out.
  const check = () => {
    const name = unseenName();
    if (!name || name === tried) return;
    tried = name;
    const note = () => {
      refused = name;
      table.redraw();
    };
    attempt(table.request("join").then(note));
  };
  table.render(check);
  playerName.changed.on(check, table.signal);

  const acknowledge = () => {
    acknowledged = refused;
    keepDraft({ hiddenName: refused });
    table.redraw();
  };
  const change = () => {
    acknowledge();
    openSettings();
  };
  const answers = [
    { label: t("table.ok"), run: acknowledge },
    { label: t("chat.hidden_name.change"), run: change },
  ];
  ask(table, () => {
    const isDue = refused && refused === unseenName() && refused !== acknowledged;
    return isDue ? { key: refused, text: t("chat.hidden_name"), answers } : null;
  });
}
