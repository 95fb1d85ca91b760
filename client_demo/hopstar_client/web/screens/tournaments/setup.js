/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Plan } from "./plan.js" */

import { loadBundle, t } from "../../base/i18n.js";
import { keepDraft, keptDraft, navigate, setTitle } from "../../base/navigation.js";
import { drawPicture } from "../../games/preview.js";
import { FRONT_GAME, GAME_IDS, loadGame } from "../../games/registry.js";
import { loadPicker } from "../../games/strength/picker.js";
import { accessKnown, membershipOf, organises } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { printable } from "../../net/identity.js";
import { TITLE_LENGTH } from "../../net/limits.js";
import { connection } from "../../net/session.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { RANK } from "../../ui/names.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { planFields } from "./fields.js";
import { picture } from "./icons.js";
import { minutesForRound, requestFor, USUAL } from "./plan.js";
import { describeTerms } from "./words.js";

/** @param {ScreenContext} context */
export async function mount({ root, params: [club], signal }) {
  /** @type {Plan} */
  let plan = { ...USUAL, game: FRONT_GAME, ...keptDraft() };
  await Promise.all([accessKnown, ...GAME_IDS.map((id) => loadBundle(`games/${id}`))]);
  if (club && !organises(club)) {
    throw new Refusal({ code: "not_allowed", reason: "not_organiser", message: "" });
  }

  const fields = h("div", { class: "stack" });
  const board = h("div", { class: "plan-board" });
  const [length, terms] = [h("strong"), h("p", { class: "note tournament-terms" })];
  /** @type {HTMLInputElement} */
  const title = h("input", {
    type: "text",
    maxlength: TITLE_LENGTH,
    autocomplete: "off",
    placeholder: t("plan.title.example"),
    value: plan.title,
    oninput: () => keep({ title: title.value }),
  });

  /** @param {Partial<Plan>} changes */
  const keep = (changes) => {
    plan = { ...plan, ...changes };
    keepDraft(plan);
  };
  /** @param {Partial<Plan>} changes */
  const change = async (changes) => {
    // Another game may not have the rank that was chosen.
    keep(changes.game && RANK.test(plan.level) ? { ...changes, level: USUAL.level } : changes);
    const game = await loadGame(plan.game);
    const [rulesForm, picker] = await Promise.all([game.loadRulesForm?.(), loadPicker(game)]);
    if (game.id !== plan.game || signal.aborted) return;
    const focused = document.activeElement?.id;
    fill(fields, ...planFields(game, rulesForm, picker, plan, change));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    const request = requestFor(game, plan);
    setText(terms, describeTerms(game, request));
    setText(length, estimate(plan, minutesForRound(request)));
    attempt(drawPicture(game, request, signal).then(({ view }) => fill(board, view.element)));
  };
  const create = async () => {
    const request = requestFor(await loadGame(plan.game), plan);
    const named = { club: club || undefined, title: printable(plan.title, TITLE_LENGTH) || null };
    const made = await connection.request("tournament_create", { ...request, ...named }, signal);
    navigate(`/#/tournament/${made.tournament}`);
  };

  await change({});
  setTitle(t("plan.heading"));
  const whose = membershipOf(club)?.title;
  // Not a form, which any button among the fields would submit.
  const page = h(
    "div",
    { class: "stack" },
    h("h1", {}, t("plan.heading")),
    h("p", {}, whose ? t("plan.for_club", { club: whose }) : t("plan.by_link")),
    h("label", { class: "field" }, h("span", {}, t("plan.title")), title),
    h("div", { class: "card plan-summary" }, board, length, terms),
    h(
      "details",
      { class: "tournament-fold" },
      h("summary", {}, t("plan.more"), icon("next")),
      fields,
    ),
    h(
      "button",
      { class: "button primary large pinned", onclick: busyWith(create) },
      picture("trophy"),
      t("plan.create"),
    ),
  );
  root.append(h("div", { class: "plan" }, page));
}

/** @param {Plan} plan @param {number} each The minutes of a round. */
function estimate({ system, rounds, minutes }, each) {
  return t(`plan.length.${system}`, { rounds, minutes, each, total: rounds * each });
}
