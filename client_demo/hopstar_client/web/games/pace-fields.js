/** @import { Choices } from "./choices.js" */
import { t } from "../base/i18n.js";
import { choiceGroup } from "../ui/choice.js";
import { DAYS, PACES } from "./choices.js";

/**
 * Whether friends play now or over days, and then how many days a move may take.
 * @param {Choices} choices @param {(changes: Partial<Choices>) => void} change
 */
export function paceFields({ pace, days }, change) {
  return [
    choiceGroup({
      name: "pace",
      label: t("pace.ask"),
      choices: PACES.map((value) => ({
        value,
        label: t(`pace.${value}`),
        note: t(`pace.${value}.note`),
      })),
      value: pace,
      onChange: (value) => change({ pace: value }),
    }),
    pace === "slow" &&
      choiceGroup({
        name: "days",
        label: t("pace.days"),
        choices: DAYS.map((count) => ({
          value: count,
          label: t(count ? "time.days" : "pace.days.none", { count }),
        })),
        value: days,
        note: t(days ? "pace.days.note" : "pace.days.none.note"),
        onChange: (value) => change({ days: value }),
      }),
  ];
}
