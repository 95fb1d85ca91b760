/** The dialogs that ban a player and close a room. Each asks for a reason, for the audit trail. */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Desk, Party } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { choiceGroup } from "../../ui/choice.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { explain } from "../../ui/refusals.js";
import { form, labelled, nameOf, note, textInput, ticked, typed, who } from "./parts.js";

const REASON_LENGTH = 200;
const FOR_GOOD = 0;

/** @param {Desk} desk @param {Party} party @param {() => unknown} [done] */
export function askToBan(desk, party, done) {
  let days = 7;
  const network = h("input", { type: "checkbox" });
  const length = choiceGroup({
    name: "days",
    label: t("operator.ban.length"),
    choices: [1, 7, 30, FOR_GOOD].map((count) => ({
      value: count,
      label: count ? t("time.days", { count }) : t("operator.for_good"),
    })),
    value: days,
    onChange: (chosen) => {
      days = chosen;
    },
  });
  /** @param {string} reason */
  const ban = async (reason) => {
    const terms = { days: days || null, reason, network: network.checked };
    await desk.ask("ban", { player: party.player, ...terms });
    toast(t("operator.ban.done", { name: nameOf(party) }));
    done?.();
  };
  const terms = [
    length,
    ticked(t("operator.ban.network"), network),
    note(t("operator.ban.limits")),
  ];
  askWhy(t("operator.ban"), who(party), terms, ban);
}

/** @param {Desk} desk @param {string} room */
export function askToClose(desk, room) {
  /** @param {string} reason */
  const close = async (reason) => {
    await desk.ask("close", { room, reason });
    desk.changed.emit();
    toast(t("operator.close.done"));
  };
  askWhy(t("operator.close"), h("code", {}, room), [note(t("operator.close.how"))], close);
}

/**
 * @param {string} deed @param {Node} subject @param {Child[]} terms
 * @param {(reason: string) => Promise<void>} carryOut
 */
function askWhy(deed, subject, terms, carryOut) {
  const reason = textInput(REASON_LENGTH);
  // A toast would be behind the dialog.
  const trouble = h("p", { class: "warning", role: "alert", hidden: true });
  const submit = async () => {
    try {
      await carryOut(typed(reason));
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(trouble, { textContent: explain(error.failure), hidden: false });
    }
  };
  const dialog = openDialog(
    deed,
    h("p", { class: "operator-subject" }, subject),
    trouble,
    form(
      submit,
      labelled(t("operator.reason"), reason),
      ...terms,
      h("button", { class: "button danger pinned" }, deed),
    ),
  );
}
