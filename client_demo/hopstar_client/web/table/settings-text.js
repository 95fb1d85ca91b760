/** @import { Room } from "../net/protocol.js" */
import { t } from "../base/i18n.js";
import { nameClock, nameDuration } from "../base/time-text.js";

/** A sentence for each of the room's settings that matters at this table. @param {Room} room */
export function describeSettings({ settings, seats }) {
  const { clock, cover_after_ms: delay } = settings;
  const timed = clock
    ? [t(clock.per_move_ms ? "room.per_move" : "room.total", { clock: nameClock(clock) })]
    : [];
  const players = new Set(seats.map(({ player }) => player).filter(Boolean));
  const isOpen = seats.some(({ kind, offered }) => kind === "open" || offered);
  if (players.size < 2 && !isOpen && !settings.public) return timed;
  return [
    ...timed,
    t(settings.public ? "room.public" : "room.private"),
    t(settings.chat === "text" ? "room.text" : "room.phrases"),
    delay === null ? t("room.no_cover") : t("room.cover", { time: nameDuration(delay) }),
    t(settings.hints ? "room.hints" : "room.no_hints"),
  ];
}
