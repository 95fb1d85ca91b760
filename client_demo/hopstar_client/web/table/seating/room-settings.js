/** @import { Settings } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { nameDuration } from "../../base/time-text.js";
import { access } from "../../net/access.js";
import { choiceGroup } from "../../ui/choice.js";
import { attempt } from "../../ui/refusals.js";
import { CHAT_MODES, chatMode } from "../settings-text.js";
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
    subject: () => (table.mayModerate ? [table.room.settings, access()] : null),
    draw: () => fields(table, configure),
  });
}

/** @param {Table} table @param {(change: Partial<Settings>) => void} configure */
function fields({ room: { settings }, isLocal }, configure) {
  /** @param {"public" | "locked" | "chat" | "hints"} name @param {(string | boolean)[]} values @param {string} [note] */
  const either = (name, values, note) =>
    choiceGroup({
      name: `room-${name}`,
      label: t(`host.${name}`),
      choices: values.map((value) => ({ value, label: t(`host.${name}.${value}`) })),
      value: name === "chat" ? chatMode(settings) : (settings[name] ?? false),
      note,
      onChange: (value) => configure({ [name]: value }),
    });
  if (isLocal) return [either("hints", [true, false])];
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
  const modes = CHAT_MODES.filter((chat) => chatMode({ ...settings, chat }) === chat);
  const chat = either("chat", modes, modes.includes("text") ? "" : t("host.chat.club"));
  if (settings.tournament) return [chat];
  const mayList = settings.public || !(settings.club || access().denied.lobby);
  return [
    mayList && either("public", [false, true]),
    either("locked", [false, true], t("host.locked.note")),
    chat,
    !settings.rated && either("hints", [true, false]),
    !settings.rated && settings.pace !== "slow" && cover,
  ];
}
