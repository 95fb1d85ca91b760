/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { hasString, t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { seatMark } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { legible, seatName } from "../../ui/names.js";

const MAX_LINES = 200;
const NEAR_END_PX = 40;

/** @param {ChatLine} line */
export const isOwn = ({ player }) => player === connection.greeting?.player;

/** A phrase is read in the reader's own language. @param {ChatLine} line */
export function wordsOf({ text, phrase }) {
  return text ?? (hasString(`chat.phrase.${phrase}`) ? t(`chat.phrase.${phrase}`) : "…");
}

/** @param {Table} table @param {ChatLine} line */
export function speakerOf(table, { player, name, seat }) {
  if (seat === undefined) {
    return legible(name) ? t("chat.spectator.named", { name: legible(name) }) : t("chat.spectator");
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
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
    const row = h(
      "p",
      { class: isOwn(line) ? "own" : "", "data-at": line.at },
      line.seat === undefined ? icon("eye") : seatMark(table.colorOf(line.seat)),
      h("span", {}, h("bdi", {}, speakerOf(table, line)), " ", h("bdi", {}, wordsOf(line))),
    );
    // Withheld or missed lines arrive late, so insert by time.
    const later = [...element.children].find(
      (one) => Number(one.getAttribute("data-at")) > line.at,
    );
    element.insertBefore(row, later ?? null);
    if (element.childElementCount > MAX_LINES) element.firstElementChild?.remove();
    if (isAtEnd || isOwn(line)) scrollToEnd();
  };
  for (const line of table.feed.chat.values()) add(line);
  table.feed.said.on(add, table.signal);
  return { element, scrollToEnd };
}
