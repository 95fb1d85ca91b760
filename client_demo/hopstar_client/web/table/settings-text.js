/** @import { Room } from "../net/protocol.js" */
import { t } from "../base/i18n.js";
import { nameClock, nameDuration } from "../base/time-text.js";

/** A sentence for each of the room's settings that matters at this table. @param {Room} room */
export function describeSettings({ settings, seats }) {
  const { clock, pace } = settings;
  const perMove = pace === "slow" ? "room.per_move.slow" : "room.per_move";
  const timed = clock
    ? [t(clock.per_move_ms ? perMove : "room.total", { clock: nameClock(clock) })]
    : [];
  const players = new Set(seats.map(({ player }) => player).filter(Boolean));
  const isOpen = seats.some(({ kind, offered }) => kind === "open" || offered);
  if (players.size < 2 && !isOpen && !settings.public) return timed;
  return [
    ...timed,
    t(settings.public ? "room.public" : "room.private"),
    t(settings.chat === "text" ? "room.text" : "room.phrases"),
    describeCover(settings),
    t(settings.hints ? "room.hints" : "room.no_hints"),
  ];
}

/** @param {Room["settings"]} settings */
function describeCover({ pace, cover_after_ms: delay, cover_turns: count = 0 }) {
  if (pace === "slow") return t("room.slow");
  if (delay === null) return t("room.no_cover");
  return t(count ? "room.cover.turns" : "room.cover", { time: nameDuration(delay), count });
}
