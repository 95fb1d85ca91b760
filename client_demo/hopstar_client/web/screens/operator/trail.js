/** @import { Deed, Desk } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { note, paged, row, section, when } from "./parts.js";

/** @param {Desk} desk */
export async function trail(desk) {
  const deeds = await paged(
    (before) => desk.ask("audit", { before }),
    deedRow,
    h("ul", { class: "operator-list" }),
    "",
  );
  return [section(t("operator.trail"), deeds)];
}

/** @param {Deed} deed */
function deedRow({ done_at, via, action, subject, note: typed, facts }) {
  const named = action.startsWith("switched") ? t(`operator.switch.${subject}`) : `${subject}`;
  const length = facts.days ? t("time.days", { count: facts.days }) : t("operator.for_good");
  return row([
    t(`operator.deed.${action}`, { ...facts, subject: named, length }),
    note(
      when(done_at),
      via === "command" && "hopstar admin",
      facts.network && t("operator.trail.network"),
      typed && h("bdi", {}, typed),
    ),
  ]);
}
