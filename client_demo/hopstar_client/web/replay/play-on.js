/** @import { Replay } from "./replay.js" */
import { t } from "../base/i18n.js";
import { navigate } from "../base/navigation.js";
import { LEVELS, savedChoices } from "../games/choices.js";
import { connection } from "../net/session.js";
import { choiceGroup } from "../ui/choice.js";
import { colorName, seatMark } from "../ui/colors.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { busyWith } from "../ui/refusals.js";

const TAKERS = ["me", "open", "cpu"];

/**
 * Ask who takes each seat, and open a new room from the position on the board.
 * @param {Replay} replay
 */
export function offerToPlayOn(replay) {
  if (replay.isPlaying) replay.togglePlaying();
  const { timeline, frame, ply, signal } = replay;
  const { game, options, colors } = timeline;
  if (frame.turn === null) {
    openDialog(t("play_on.action"), h("p", {}, t("play_on.ended")));
    return;
  }
  const mine = timeline.ownSeats[0] ?? frame.turn;
  /** @type {string[]} */
  const takers = colors.map((_, seat) => (seat === mine ? "me" : "cpu"));
  let { level } = savedChoices(game);
  const levelField = choiceGroup({
    name: "level",
    label: t("play_on.level"),
    choices: LEVELS.map((value) => ({ value, label: t(`level.${value}`) })),
    value: level,
    onChange: (value) => {
      level = value;
    },
  });
  const showLevel = () => {
    levelField.hidden = !takers.includes("cpu");
  };
  const seatFields = colors.map((color, seat) => {
    const name = colorName(color);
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
    const seats = takers.map((taker) => (taker === "cpu" ? `cpu:${level}` : taker));
    const table = { game: game.id, options, position: frame.position, seats };
    const fields = game.sides ? table : { ...table, colors };
    navigate(`/r/${(await connection.request("create", fields, signal)).room}`);
  });
  showLevel();
  openDialog(
    t("play_on.action"),
    h("p", { class: "note" }, t(ply ? "play_on.from" : "play_on.from_start", { ply })),
    h("div", { class: "play-on stack" }, ...seatFields, levelField),
    h("button", { class: "button primary large", onclick }, t("play_on.start")),
  );
}
