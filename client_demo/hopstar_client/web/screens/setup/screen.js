/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Choices } from "../../games/choices.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { nameClock } from "../../base/time-text.js";
import { analysisLink } from "../../games/analysis-link.js";
import { saveChoices, startGame } from "../../games/choices.js";
import { drawPicture } from "../../games/preview.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { loadPicker } from "../../games/strength/picker.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { tableFields } from "./fields.js";
import { Form } from "./form.js";
import { gameField } from "./game-field.js";
import { handicapFields, summariseHandicap } from "./handicap.js";
import { settingFields, summarise } from "./table-settings.js";

/** @param {ScreenContext} context */
export async function mount({ root, params: [id = FRONT_GAME, wantedMode], signal }) {
  const game = await loadGame(id);
  const [rulesForm, picker] = await Promise.all([game.loadRulesForm?.(), loadPicker(game)]);
  if (signal.aborted) return;
  const form = new Form(game, wantedMode);
  const invite = form.opponent ? "setup.challenge" : form.club ? "setup.open" : "setup.create";
  const title = form.isForClub ? await clubTitle(form, signal) : t("setup.title");
  if (signal.aborted) return;

  const fields = h("div", { class: "stack" });
  const handicap = fold("setup-handicap", t("setup.handicap"));
  const settings = fold("setup-settings", t("setup.settings"));
  const editor = h("a", { class: "quiet" }, icon("pencil"), t("setup.position"));
  const picture = h("div", { class: "setup-board" });
  const summary = h("p");
  const start = h("button", {
    class: "button primary large",
    onclick: busyWith(() => {
      // Another tab may have saved its own since these were chosen.
      saveChoices(game, form.choices);
      return startGame(form.plan, signal);
    }),
  });

  /** @param {Partial<Choices>} changes */
  const change = (changes) => {
    const focused = document.activeElement?.id;
    form.change(changes);
    draw();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };

  const draw = () => {
    const { choices, plan } = form;
    const count = plan.seats.length;
    const rules = rulesForm?.(choices.rules, count, (picked) => change({ rules: picked })) ?? [];
    fill(
      fields,
      gameField(id, form.opponents),
      ...tableFields(game, form, change, picker),
      ...rules,
    );
    handicap.show(summariseHandicap(form), handicapFields(game, form, change));
    settings.show(summarise(form), settingFields(form, change));
    editor.href = analysisLink({
      game: id,
      options: plan.options,
      colors: plan.colors,
      edit: true,
    });
    const words = [t("app.players", { count }), game.nameRules(plan.options)];
    if (plan.pace === "slow") words.push(plan.clock ? nameClock(plan.clock) : t("pace.slow"));
    if (plan.rated) words.push(t("setup.rated"));
    if (plan.public) words.push(t("setup.listed"));
    summary.textContent = words.join(" · ");
    start.textContent = t(choices.mode === "friends" ? invite : "setup.start");
    if (choices.mode === "friends" && connection.local?.isOffline()) {
      summary.textContent = t("refusal.needs_network");
    }
    const variation = { ...plan, viewpoint: plan.seats.indexOf("me") };
    // Replies come in the order of the requests, so the last choice is the one left in view.
    attempt(drawPicture(game, variation, signal).then(({ view }) => fill(picture, view.element)));
  };

  setTitle(title);
  root.append(
    h(
      "div",
      { class: "setup" },
      h("h1", {}, title),
      h("div", { class: "setup-fields" }, fields, handicap.element, settings.element, editor),
      h("div", { class: "setup-preview" }, picture, summary, start),
    ),
  );
  draw();
  connection.local?.changed.on(() => change({}), signal);
}

/** Fields that few people need, under a line that sums them up. @param {string} name @param {string} title */
function fold(name, title) {
  const [line, body] = [h("small"), h("div", { class: "stack" })];
  const summary = h("summary", {}, h("span", {}, title, line), icon("next"));
  const element = h("details", { class: `setup-fold ${name}` }, summary, body);
  /** @param {string} words @param {Node[]} fields */
  const show = (words, fields) => {
    element.hidden = fields.length === 0;
    line.textContent = words;
    fill(body, ...fields);
  };
  return { element, show };
}

/** It rejects for somebody who is not a member. @param {Form} form @param {AbortSignal} signal */
async function clubTitle({ club, opponent }, signal) {
  const { view } = await connection.request("club", { club }, signal);
  const member = view.members.find(({ player }) => player === opponent);
  return member
    ? t("setup.title.against", { name: member.name })
    : t("setup.title.club", { title: view.title });
}
