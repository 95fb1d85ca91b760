/** @import { Room } from "../net/protocol.js" */
import { hasString, t } from "../base/i18n.js";
import { nameClock, nameDuration } from "../base/time-text.js";
import { access, membershipOf } from "../net/access.js";

export const CHAT_MODES = ["text", "phrases", "off"];

/** A mode from a later version counts as the phrases. @param {string} mode */
const strictness = (mode) => CHAT_MODES.indexOf(CHAT_MODES.includes(mode) ? mode : "phrases");

/**
 * The stricter of a table's chat and the club's, which follows its cards to any table.
 * @param {{chat: string, club?: string | null}} settings
 */
export function chatMode({ chat, club }) {
  const rule = membershipOf(club ?? access().card)?.chat ?? "text";
  return CHAT_MODES[Math.max(strictness(chat), strictness(rule))];
}

/** A sentence for each of the room's settings that matters at this table. @param {Room} room */
export function describeSettings({ settings, seats }) {
  const { clock, pace, rated } = settings;
  const perMove = pace === "slow" || rated ? "room.per_move.slow" : "room.per_move";
  const always = seats.length > 1 ? describeRating(settings) : [];
  if (clock)
    always.push(t(clock.per_move_ms ? perMove : "room.total", { clock: nameClock(clock) }));
  const players = new Set(seats.map(({ player }) => player).filter(Boolean));
  const isOpen = seats.some(({ kind, offered }) => kind === "open" || offered);
  if (players.size < 2 && !isOpen && !settings.public && !settings.locked) return always;
  const reach = settings.public ? "room.public" : "room.private";
  return [
    ...always,
    t(settings.tournament ? "room.tournament" : settings.club ? "room.club" : reach),
    ...(settings.locked ? [t("room.locked")] : []),
    t(`room.${chatMode(settings)}`),
    ...(rated ? [] : [describeCover(settings), t(settings.hints ? "room.hints" : "room.no_hints")]),
  ];
}

/** @param {Room["settings"]} settings */
function describeRating({ rated, unrated, pace, tournament }) {
  const why = `room.unrated.${unrated}`;
  if (!rated) return [t(hasString(why) ? why : "room.unrated")];
  return [t("rated.rules"), ...(tournament ? [] : [t(`rated.rules.${pace}`)])];
}

/** @param {Room["settings"]} settings */
function describeCover({ pace, cover_after_ms: delay, cover_turns: count = 0 }) {
  if (pace === "slow") return t("room.slow");
  if (delay === null) return t("room.no_cover");
  return t(count ? "room.cover.turns" : "room.cover", { time: nameDuration(delay), count });
}
