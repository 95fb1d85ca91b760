/** @import { Table } from "./table.js" */
import { unfinished } from "../base/bookmarks.js";
import { t } from "../base/i18n.js";
import { toast } from "../ui/notices.js";
import { attempt } from "../ui/refusals.js";
import { messageBar } from "./question.js";

/** Moves that a CPU makes for a person who is away or out of time. @param {Table} table */
export function cover(table) {
  const { feed, signal } = table;
  const tell = messageBar(table, t("table.ok"));
  let covered = feed.presence?.covered ?? [];
  /** How many of the room's moves the person has seen. The bookmark keeps that over a reload. */
  let known = unfinished.get().find(({ room }) => room === table.room.room)?.ply ?? 0;
  /** With a limit on each move, a CPU also moves for people who never left. @param {number} count */
  const tellOf = (count) =>
    tell(t(table.room.settings.clock?.per_move_ms ? "cover.made" : "cover.while_away", { count }));

  feed.notices.on((notice) => {
    if (notice.type !== "presence") return;
    for (const seat of table.room.seats.keys()) {
      if (table.isMine(seat)) continue;
      const name = table.nameOf(seat);
      const [was, is] = [covered.includes(seat), notice.covered.includes(seat)];
      if (is && !was) toast(t("cover.began", { name }));
      if (was && notice.connected.includes(seat)) toast(t("cover.ended", { name }));
    }
    covered = notice.covered;
  }, signal);

  feed.events.on((event) => {
    if (event.type === "undone") known = Math.min(known, event.ply);
    if (event.type !== "moved" || feed.catchingUp) return;
    known = event.ply + 1;
    const isMine = table.isMine(event.seat);
    const isLate = event.covered && table.room.settings.clock?.per_move_ms;
    if (isLate && !covered.includes(event.seat)) {
      const name = table.nameOf(event.seat);
      toast(t(table.isYou(event.seat) ? "cover.late.you" : "cover.late", { name }));
    } else if (isMine) {
      if (event.covered) tellOf(1);
      else tell("");
    }
  }, signal);

  const account = async () => {
    const from = known;
    known = table.room.ply;
    if (!table.isPlaying || !table.room.covered.some((ply) => ply >= from)) return;
    const count = await countMissed(table, from);
    if (count && !signal.aborted) tellOf(count);
  };
  if (!feed.catchingUp) attempt(account());
  feed.caughtUp.on(() => attempt(account()), signal);
}

/**
 * How many moves, from that ply on, were made for this player since their own last one.
 * @param {Table} table @param {number} from
 */
async function countMissed(table, from) {
  const { frames } = await table.request("export");
  const mine = frames.slice(from + 1).filter(({ seat = -1 }) => table.mySeats.includes(seat));
  return mine.length - 1 - mine.map(({ covered }) => !covered).lastIndexOf(true);
}
