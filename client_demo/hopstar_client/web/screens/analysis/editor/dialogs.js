/** @import { Options } from "../../../net/protocol.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Editor } from "./editor.js" */
import { t } from "../../../base/i18n.js";
import { navigate } from "../../../base/navigation.js";
import { analysisLink } from "../../../games/analysis-link.js";
import { GAME_IDS, loadGame } from "../../../games/registry.js";
import { choiceGroup } from "../../../ui/choice.js";
import { openDialog } from "../../../ui/dialog.js";
import { fill, h } from "../../../ui/dom.js";
import { busyWith } from "../../../ui/refusals.js";
import { isLegible, judge, tidy } from "./editor.js";

/** The position as text, to copy or to replace. @param {Stage} stage @param {Editor} editor */
export function askForText(stage, editor) {
  const problem = h("p", { class: "warning", role: "alert" });
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const field = h("textarea", { rows: 5, maxlength: 1024, ...plain }, editor.position);
  const onclick = busyWith(async () => {
    const position = tidy(field.value);
    if (!isLegible(await judge(stage, position))) {
      problem.textContent = t("editor.fault.bad_setup");
      return;
    }
    editor.replace(position);
    dialog.close();
  });
  const dialog = openDialog(
    t("editor.text.label"),
    h("label", { class: "field" }, h("span", { class: "note" }, t("editor.text.how")), field),
    problem,
    h("button", { class: "button primary", onclick }, t("editor.text.use")),
  );
}

/** Another game, number of players or rules, which begins from its usual start. @param {Stage} stage */
export async function askForRules(stage) {
  const games = await Promise.all(GAME_IDS.map(loadGame));
  const forms = await Promise.all(games.map((game) => game.loadRulesForm?.()));
  stage.signal.throwIfAborted();
  const fields = h("div", { class: "stack editor-rules" });
  /** @type {{index: number, players: number, rules: Options}} */
  let chosen = {
    index: games.indexOf(stage.game),
    players: stage.colors.length,
    rules: stage.options,
  };
  /** @param {Partial<typeof chosen>} changes */
  const choose = (changes) => {
    const focused = document.activeElement?.id;
    chosen = { ...chosen, ...changes };
    const { index, players, rules } = chosen;
    const { sizes } = games[index];
    fill(
      fields,
      choiceGroup({
        name: "game",
        label: t("editor.game"),
        choices: games.map(({ id }, value) => ({ value, label: t(`${id}.name`) })),
        value: index,
        onChange: (next) => choose({ index: next, players: games[next].sizes[0] }),
      }),
      sizes.length > 1 &&
        choiceGroup({
          name: "players",
          label: t("editor.players"),
          choices: sizes.map((count) => ({ value: count, label: t("app.players", { count }) })),
          value: players,
          onChange: (count) => choose({ players: count }),
        }),
      ...(forms[index]?.(rules, players, (picked) => choose({ rules: picked })) ?? []),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
  const onclick = () => {
    const { index, players, rules } = chosen;
    const options = { ...games[index].optionsFor(rules, players), players };
    navigate(analysisLink({ game: games[index].id, options, edit: true }));
  };
  choose({});
  openDialog(
    t("editor.rules"),
    fields,
    h("button", { class: "button primary", onclick }, t("editor.rules.use")),
  );
}
