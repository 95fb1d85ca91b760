/** @import { Opponent } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { isErased, opponentName } from "../../games/summary/words.js";
import { access } from "../../net/access.js";
import { h } from "../../ui/dom.js";
import { busyWith } from "../../ui/refusals.js";
import { openChallenge } from "./challenge.js";

const FOLDED_ROWS = 4;

/** @param {Opponent} opponent */
const isCpu = ({ player }) => player.startsWith("cpu:");

/** @param {Opponent} opponent */
function mayInvite(opponent) {
  const { blocked, denied } = access();
  return !(
    isCpu(opponent) ||
    isErased(opponent) ||
    blocked.includes(opponent.player) ||
    denied.create
  );
}

/**
 * The record against each opponent, people first.
 * @param {Opponent[]} opponents @param {(opponent: Opponent) => void} showAgainst @param {AbortSignal} signal
 */
export function opponentList(opponents, showAgainst, signal) {
  const items = [...opponents]
    .sort((a, b) => Number(isCpu(a)) - Number(isCpu(b)))
    .map((opponent) => item(opponent, showAgainst, signal));
  const list = h("ul", { class: "opponents" }, ...items.slice(0, FOLDED_ROWS));
  const unfold = () => {
    list.append(...items.slice(FOLDED_ROWS));
    more.remove();
  };
  const count = items.length - FOLDED_ROWS;
  /** @type {HTMLElement} */
  const more = h(
    "button",
    { class: "quiet", onclick: unfold },
    t("history.more_opponents", { count }),
  );
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, t("history.opponents")),
    list,
    count > 0 && more,
  );
}

/** @param {Opponent} opponent @param {(opponent: Opponent) => void} showAgainst @param {AbortSignal} signal */
function item(opponent, showAgainst, signal) {
  const { wins, draws, losses } = opponent;
  const name = opponentName(opponent);
  const invite = {
    class: "button",
    "aria-label": t("history.invite.named", { name }),
    onclick: busyWith(() => openChallenge(opponent, signal)),
  };
  return h(
    "li",
    {},
    h(
      "button",
      { class: "opponent", onclick: () => showAgainst(opponent) },
      h("bdi", {}, name),
      " ",
      h("small", {}, t(draws ? "history.record.draws" : "history.record", { wins, draws, losses })),
    ),
    mayInvite(opponent) && h("button", invite, t("history.invite")),
  );
}
