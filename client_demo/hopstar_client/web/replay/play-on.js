/** @import { Taker } from "./sequel.js" */
/** @import { Timeline } from "./timeline.js" */

import { t } from "../base/i18n.js";
import { savedChoices, startGame } from "../games/choices.js";
import { loadPicker } from "../games/strength/picker.js";
import { MOST_MOVES } from "../net/limits.js";
import { choiceGroup } from "../ui/choice.js";
import { colorName, seatMark } from "../ui/colors.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { busyWith } from "../ui/refusals.js";
import { hasFinished, planSequel, usualTakers } from "./sequel.js";

/** @type {Taker[]} */
const TAKERS = ["me", "open", "cpu"];

/**
 * Ask who takes each seat, and open a new room with the moves up to the one on the board.
 * @param {{timeline: Timeline, ply: number, signal: AbortSignal}} from
 */
export async function offerToPlayOn({ timeline, ply, signal }) {
  const { game, colors, levels } = timeline;
  const frame = timeline.frames[ply];
  const picker = await loadPicker(game);
  signal.throwIfAborted();
  if (frame.turn === null) {
    openDialog(t("play_on.action"), h("p", {}, t("play_on.ended")));
    return;
  }
  const takers = usualTakers(timeline, ply);
  const distinct = [...new Set(levels)].filter((level) => level !== undefined);
  const usual = distinct.length === 1 ? distinct[0] : savedChoices(game).level;
  const wereMixed = distinct.length > 1;
  /** Empty while each CPU keeps its own. */
  let level = wereMixed ? "" : usual;
  const levelField = picker({
    name: "level",
    label: t("play_on.level"),
    value: level,
    note: wereMixed ? t("play_on.before") : undefined,
    onChange: (value) => {
      level = value;
    },
  });
  /** @param {number} seat */
  const cpuFor = (seat) => `cpu:${level || (levels[seat] ?? usual)}`;
  const showLevel = () => {
    levelField.hidden = !takers.some(
      (taker, seat) => taker === "cpu" && !hasFinished(timeline, ply, seat),
    );
  };
  const seatFields = colors.map((color, seat) => {
    const name = colorName(color);
    if (hasFinished(timeline, ply, seat)) {
      return h("p", { class: "note" }, t("play_on.finished", { name }));
    }
    const field = choiceGroup({
      name: `seat-${seat}`,
      label: seat === frame.turn ? t("play_on.to_move", { name }) : name,
      choices: TAKERS.map((value) => ({ value, label: t(`play_on.${value}`) })),
      value: takers[seat],
      onChange: (value) => {
        takers[seat] = value;
        showLevel();
      },
    });
    field.querySelector("legend")?.prepend(seatMark(color));
    return field;
  });
  const onclick = busyWith(async () => {
    const seats = takers.map((taker, seat) => (taker === "cpu" ? cpuFor(seat) : taker));
    await startGame(planSequel(timeline, ply, seats), signal);
  });
  showLevel();
  openDialog(
    t("play_on.action"),
    h("p", { class: "note" }, t(ply ? "play_on.from" : "play_on.from_start", { ply })),
    ply > MOST_MOVES && h("p", { class: "note" }, t("play_on.cut", { count: MOST_MOVES })),
    h("div", { class: "play-on stack" }, ...seatFields, levelField),
    h("button", { class: "button primary large", onclick }, t("play_on.start")),
  );
}
