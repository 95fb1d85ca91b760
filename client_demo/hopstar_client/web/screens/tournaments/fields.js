/** @import { Game, RulesForm } from "../../games/game.js" */
/** @import { Picker } from "../../games/strength/picker.js" */
/** @import { Plan } from "./plan.js" */
import { t } from "../../base/i18n.js";
import { nameClock } from "../../base/time-text.js";
import { GAME_IDS } from "../../games/registry.js";
import { choiceGroup } from "../../ui/choice.js";
import { ANSWERS, CLOCKS, requestFor } from "./plan.js";

/**
 * The set-up's questions, without those that the answers so far make pointless.
 * @param {Game} game @param {RulesForm | undefined} rulesForm @param {Picker} picker
 * @param {Plan} plan @param {(changes: Partial<Plan>) => void} change
 */
export function planFields(game, rulesForm, picker, plan, change) {
  /**
   * @param {keyof typeof ANSWERS | "game"} name
   * @param {(value: any) => string} [labelOf] @param {string} [note]
   */
  const ask = (name, labelOf = (value) => t(`plan.${name}.${value}`), note = undefined) =>
    choiceGroup({
      name,
      label: t(`plan.${name}`),
      choices: { ...ANSWERS, game: GAME_IDS }[name].map((value) => ({
        value,
        label: labelOf(value),
      })),
      value: plan[name],
      note,
      onChange: (value) => change({ [name]: value }),
    });
  const { system, odd, clock, rated } = plan;
  const isArena = system === "arena";
  return [
    ask("game", (id) => t(`${id}.name`)),
    ...(rulesForm?.(plan.rules, requestFor(game, plan).table_size, (rules) => change({ rules })) ??
      []),
    game.sizes.includes(3) && ask("size", (count) => t("app.players", { count })),
    ask("system", (value) => t(`tournament.system.${value}`), t(`plan.system.${system}`)),
    system === "swiss" && ask("rounds", String),
    isArena && ask("minutes", (count) => t("time.minutes", { count })),
    ask("odd", (value) => t(`plan.odd.${isArena && value === "bye" ? "wait" : value}`)),
    odd === "cpu" &&
      picker({
        name: "level",
        label: t("plan.level"),
        value: plan.level,
        onChange: (level) => change({ level }),
      }),
    ask(
      "clock",
      (key) => nameClock(CLOCKS[key]),
      t(`plan.clock.${CLOCKS[clock].total_ms ? "total" : rated ? "rated" : "move"}`),
    ),
    ask("chat"),
    !isArena && ask("auto"),
    ask("rated", undefined, rated ? t("plan.rated.note") : undefined),
  ];
}
