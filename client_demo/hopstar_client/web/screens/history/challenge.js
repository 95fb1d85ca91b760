/** @import { Choices } from "../../games/choices.js" */
/** @import { Opponent } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { fitChoices, planTable, savedChoices } from "../../games/choices.js";
import { paceFields } from "../../games/pace-fields.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { opponentName } from "../../games/summary/words.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { busyWith, explain } from "../../ui/refusals.js";
import { gameOptions, menuField } from "./filters.js";

/**
 * Invite a past opponent to a table of two, with the rules last chosen for friends. They are not
 * known to be there, so it is over days unless the person says otherwise.
 * @param {Opponent} opponent @param {AbortSignal} signal
 */
export async function openChallenge(opponent, signal) {
  let id = FRONT_GAME;
  let choices = {
    ...savedChoices(await loadGame(id), "friends"),
    pace: /** @type {Choices["pace"]} */ ("slow"),
  };
  if (signal.aborted) return;
  const pace = h("div", { class: "stack" });
  const problem = h("p", { class: "warning", role: "alert", hidden: true });

  /** @param {Partial<Choices>} changes */
  const change = (changes) => {
    const focused = document.activeElement?.id;
    choices = { ...choices, ...changes };
    fill(pace, ...paceFields(choices, change));
    if (focused) document.getElementById(focused)?.focus();
  };
  const send = async () => {
    const game = await loadGame(id);
    const wanted = {
      ...savedChoices(game, "friends"),
      players: 2,
      pace: choices.pace,
      days: choices.days,
    };
    const plan = planTable(game, fitChoices(game, wanted));
    const seats = plan.seats.map((seat) => (seat === "open" ? `player:${opponent.player}` : seat));
    try {
      navigate(`/r/${(await connection.request("create", { ...plan, seats }, signal)).room}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.hidden = false;
      problem.textContent = explain(error.failure);
    }
  };

  change({});
  openDialog(
    t("history.invite.named", { name: opponentName(opponent) }),
    menuField("challenge-game", t("history.filter.game"), gameOptions(), id, (value) => {
      id = value;
    }),
    pace,
    h("p", { class: "note" }, t("history.invite.how")),
    problem,
    h("button", { class: "button primary", onclick: busyWith(send) }, t("history.invite.send")),
  );
}
