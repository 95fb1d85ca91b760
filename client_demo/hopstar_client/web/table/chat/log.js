/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { hasString, t } from "../../base/i18n.js";
import { access, accessChanged } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { legible, seatName } from "../../ui/names.js";
import { loadSeating } from "../on-demand.js";

const MAX_LINES = 200;
const NEAR_END_PX = 40;

/** @param {ChatLine} line */
export const isOwn = ({ player }) => player === connection.greeting?.player;

/** A club's organiser cannot be blocked out. @param {Table} table @param {ChatLine} line */
export const isHeard = ({ room }, { player, organiser }) =>
  !access().blocked.includes(player) || Boolean(organiser && room.settings.club);

/** A phrase is read in the reader's own language. @param {ChatLine} line */
export function wordsOf({ text, phrase }) {
  return text ?? (hasString(`chat.phrase.${phrase}`) ? t(`chat.phrase.${phrase}`) : "…");
}

/** @param {Table} table @param {ChatLine} line */
export function speakerOf(table, { player, name, seat, organiser }) {
  if (seat === undefined) {
    const role = organiser ? "organiser" : "spectator";
    return legible(name) ? t(`chat.${role}.named`, { name: legible(name) }) : t(`chat.${role}`);
  }
  const { seats } = table.room;
  // The line keeps the name that it was said under. Its speaker's other seats are no rivals for it.
  const names = seats.map((other) => (other.player === player ? null : other.name));
  names[seat] = name;
  return seatName(
    names,
    seats.map((_, at) => table.colorOf(at)),
    seat,
  );
}

/** What has been said, the oldest first. @param {Table} table */
export function log(table) {
  const attributes = { class: "chat-log", role: "log", tabindex: 0, "aria-label": t("chat.log") };
  const element = h("div", attributes);
  const scrollToEnd = () => element.scrollTo(0, element.scrollHeight);

  /** @param {ChatLine} line */
  const add = (line) => {
    if (!isHeard(table, line)) return;
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
    // Withheld or missed lines arrive late, so insert by time.
    const later = [...element.children].find(
      (one) => Number(one.getAttribute("data-at")) > line.at,
    );
    element.insertBefore(row(table, line), later ?? null);
    if (element.childElementCount > MAX_LINES) element.firstElementChild?.remove();
    if (isAtEnd || isOwn(line)) scrollToEnd();
  };
  const addAll = () => {
    element.replaceChildren();
    for (const line of table.feed.chat.values()) add(line);
  };
  addAll();
  let blocked = String(access().blocked);
  accessChanged.on(() => {
    if (blocked !== String(access().blocked)) addAll();
    blocked = String(access().blocked);
  }, table.signal);
  table.feed.said.on(add, table.signal);
  return { element, scrollToEnd };
}

/** A tap on somebody else's line is the way to block or report them. @param {Table} table @param {ChatLine} line */
function row(table, line) {
  const { player, seat, organiser, at } = line;
  const speaker = speakerOf(table, line);
  const words = [h("bdi", {}, speaker), " ", h("bdi", {}, wordsOf(line))];
  const who = { player, name: legible(line.name) || speaker, line };
  const onclick = async () => (await loadSeating(table))?.openAbout(table, who);
  return h(
    "p",
    { class: isOwn(line) ? "own" : organiser && "organiser", "data-at": at },
    seat === undefined ? icon(organiser ? "megaphone" : "eye") : seatMark(table.colorOf(seat)),
    isOwn(line) || !player
      ? h("span", {}, ...words)
      : h("button", { "aria-haspopup": "dialog", onclick }, ...words),
  );
}
