/** @import { Settings } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { nameDuration } from "../../base/time-text.js";
import { choiceGroup } from "../../ui/choice.js";
import { attempt } from "../../ui/refusals.js";
import { openLive } from "./live-dialog.js";

const COVER_DELAYS = [30_000, 120_000, 600_000];
const OFF = "off";

/** The host's settings, each of which takes effect as it is chosen. @param {Table} table */
export function openRoomSettings(table) {
  /** @param {Partial<Settings>} change */
  const configure = async (change) => {
    await attempt(table.request("configure", change));
    // A refusal changes nothing in the room, and so would leave the wrong tile chosen.
    redraw();
  };
  const { redraw } = openLive(table, {
    title: t("menu.settings"),
    subject: () => (table.isHost ? table.room.settings : null),
    draw: () => fields(table.room.settings, configure),
  });
}

/** @param {Settings} settings @param {(change: Partial<Settings>) => void} configure */
function fields(settings, configure) {
  /** @param {"public" | "chat" | "hints"} name @param {(string | boolean)[]} values */
  const either = (name, values) =>
    choiceGroup({
      name: `room-${name}`,
      label: t(`host.${name}`),
      choices: values.map((value) => ({ value, label: t(`host.${name}.${value}`) })),
      value: settings[name] ?? false,
      onChange: (value) => configure({ [name]: value }),
    });
  const delay = settings.cover_after_ms;
  const delays = [...new Set([...COVER_DELAYS, delay ?? COVER_DELAYS[0]])].sort((a, b) => a - b);
  /** @type {{value: number | typeof OFF, label: string}[]} */
  const covers = delays.map((value) => ({ value, label: nameDuration(value) }));
  const cover = choiceGroup({
    name: "room-cover",
    label: t("host.cover"),
    choices: [...covers, { value: OFF, label: t("host.cover.off") }],
    value: delay ?? OFF,
    onChange: (value) => configure({ cover_after_ms: value === OFF ? null : value }),
    note: t("host.cover.note"),
  });
  return [
    either("public", [false, true]),
    either("chat", ["text", "phrases"]),
    either("hints", [true, false]),
    ...(settings.pace === "slow" ? [] : [cover]),
  ];
}
