/** @import { Choices } from "../../games/choices.js" */
/** @import { Game } from "../../games/game.js" */
/** @import { Form } from "./form.js" */
import { t } from "../../base/i18n.js";
import { upTo } from "../../games/choices.js";
import { stepper } from "../../games/strength/stepper.js";
import { colorName, seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";

/** @param {number} count */
const nameSteps = (count) => t(count ? "setup.handicap.steps" : "setup.none", { count });

/** Who will sit there. @param {Form} form @param {number} seat */
function nameSeat({ choices, plan: { seats, colors = [] } }, seat) {
  const color = colorName(colors[seat]);
  if (seats[seat].startsWith("cpu:")) return t("setup.handicap.cpu", { color });
  if (choices.mode === "device") return color;
  return t(seats[seat] === "me" ? "setup.handicap.you" : "setup.handicap.friend", { color });
}

/**
 * A head start for each seat, or nothing where there can be none.
 * @param {Game} game @param {Form} form @param {(changes: Partial<Choices>) => void} change
 */
export function handicapFields(game, form, change) {
  const { seats, options, colors = [] } = form.plan;
  const { handicap } = form.choices;
  if (!game.mostSteps || seats.length < 2) return [];
  const values = upTo(game.mostSteps(options) + 1);
  const rows = handicap.map((value, seat) => {
    const label = nameSeat(form, seat);
    const { element } = stepper({
      id: `handicap-${seat}`,
      label,
      values,
      nameOf: nameSteps,
      value,
      onChange: (steps) =>
        change({ handicap: handicap.map((old, at) => (at === seat ? steps : old)) }),
      less: t("setup.handicap.less"),
      more: t("setup.handicap.more"),
    });
    element.classList.toggle("chosen", value > 0);
    const legend = h("legend", {}, seatMark(colors[seat]), label);
    return h("fieldset", { class: "choice-group setup-head-start" }, legend, element);
  });
  return [h("p", { class: "note" }, t("setup.handicap.advice")), ...rows];
}

/** Who has what head start, in a line. @param {Form} form */
export function summariseHandicap(form) {
  const given = form.choices.handicap
    .slice(0, form.plan.seats.length)
    .flatMap((count, seat) => (count ? `${nameSeat(form, seat)} ${nameSteps(count)}` : []));
  return given.join(" · ") || t("setup.handicap.none");
}
