/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { playTune } from "../../base/sound.js";
import { membershipOf } from "../../net/access.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce, toast } from "../../ui/notices.js";
import { attempt } from "../../ui/refusals.js";

/** What a club's table and a tournament's have besides. @param {Table} table */
export function organised(table) {
  if (table.room.settings.tournament) {
    takeKeptSeat(table);
    pause(table);
  } else {
    wayBack(table);
  }
}

/** @param {Table} table */
function wayBack({ room, slots }) {
  const club = membershipOf(room.settings.club);
  // Somebody who has left the club may still look back at their game.
  if (!club) return;
  const attributes = {
    class: "quiet club-way",
    href: `/#/club/${club.club}`,
    "aria-label": t("organised.back", { title: club.title }),
  };
  slots.bar.append(h("a", attributes, icon("previous"), h("bdi", {}, club.title)));
}

/** @param {Table} table */
function takeKeptSeat(table) {
  const { status, seats } = table.room;
  const isKept = seats.some(({ kind }, seat) => kind === "open" && table.isMine(seat));
  if (status === "waiting" && isKept) attempt(table.request("join"));
}

/** The board is covered, so that nobody thinks on while the clocks stand. @param {Table} table */
function pause(table) {
  const cover = h(
    "section",
    { class: "pause", hidden: true },
    icon("pause"),
    h("h2", {}, t("table.paused")),
    h("p", {}, t("organised.paused")),
  );
  table.slots.overlay.append(cover);
  table.render(() => {
    if (cover.hidden !== table.isPaused) return;
    cover.hidden = !table.isPaused;
    table.board.element.inert = table.isPaused;
    if (table.isPaused) return announce(t("organised.paused"));
    if (table.room.status === "ended") return;
    toast(t("organised.resumed"));
    playTune("turn");
    // The wait for the players begins again, and only a snapshot says until when.
    if (table.room.status === "waiting") table.feed.refresh();
  });
}
