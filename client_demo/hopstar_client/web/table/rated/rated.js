/** @import { RatingChange } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { fill, h } from "../../ui/dom.js";
import { levelName } from "../../ui/names.js";
import { announce, toast } from "../../ui/notices.js";
import { gain, pointsToGo, progressBar, rankOf } from "../../ui/rating/meter.js";
import { attempt } from "../../ui/refusals.js";
import { loadComponent } from "../on-demand.js";

/** What a rated table has besides: word of an absence, and the rating's change. @param {Table} table */
export function rated(table) {
  tellOfAbsence(table);
  // Its height is kept from the start, so that the answer moves no button under a finger.
  const place = h("div", { class: "rated-result", hidden: true });
  table.slots.ending.prepend(place);
  table.render(() => {
    if (!place.hidden || !table.isOver || !table.hasSeat) return;
    place.hidden = false;
    attempt(showChange(table, place));
  });
}

/** @param {Table} table @param {HTMLElement} place */
async function showChange(table, place) {
  if (!(await loadComponent(table, "ui/rating", async () => true))) return;
  try {
    const { change } = await table.request("rating_result");
    fill(place, change ? changeLink(change) : h("p", { class: "note" }, t("rated.not_counted")));
    if (change) announce(place.textContent ?? "");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(place, h("p", { class: "note" }, t("rated.later")));
  }
}

/** @param {RatingChange} change */
function changeLink(change) {
  const { before, after } = change;
  // A first game's `before` is only where everybody starts.
  const hasMoved = before.games > 0 && before.rank !== after.rank;
  const isUp = hasMoved && after.points > before.points;
  const rank = hasMoved ? `${levelName(before.rank)} → ${rankOf(after)}` : rankOf(after);
  return h(
    "a",
    { href: `/#/ratings/${after.game}`, "data-up": isUp },
    h("strong", {}, rank),
    " ",
    before.games > 0 && gain(change),
    progressBar(after),
    " ",
    h("small", {}, before.games ? pointsToGo(after) : t("rated.first")),
  );
}

/** No CPU steps in, so those who wait should know for how long. @param {Table} table */
function tellOfAbsence(table) {
  let connected = table.feed.presence?.connected ?? [];
  table.feed.notices.on((notice) => {
    if (notice.type !== "presence") return;
    const gone = connected.filter((seat) => !notice.connected.includes(seat));
    connected = notice.connected;
    if (!table.isPlaying || table.isSlow) return;
    for (const seat of gone.filter((one) => !table.isMine(one) && !table.room.last.finished[one])) {
      toast(t("rated.away", { name: table.nameOf(seat) }));
    }
  }, table.signal);
}
