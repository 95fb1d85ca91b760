/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { savedChoices, startGame } from "../games/choices.js";
import { catchUp, noteEnding } from "../games/strength/progress.js";
import { resultOf } from "../games/strength/staircase.js";
import { me, standings } from "../net/my-games.js";
import { h } from "../ui/dom.js";
import { levelName } from "../ui/names.js";
import { busyWith } from "../ui/refusals.js";

/** Move the suggested rank by this game's result. @param {Table} table */
export function followResult(table) {
  const { game, signal } = table;
  if (!game.firstRank || !table.hasSeat) return;
  standings.changed.on(() => table.redraw(), signal);
  let isNoted = table.room.status === "ended";
  // Only the archive knows when a game that was over already ended, and so whether it is news.
  if (isNoted) catchUp(game, signal).catch(() => {});
  table.render(() => {
    if (isNoted || !outcome(table)) return;
    isNoted = true;
    noteEnding(game, table.room).catch(() => {});
  });
}

/** The rank that now suits the player, if they play by that and it is another. @param {Table} table */
export function nextRank(table) {
  const { suited, level } = savedChoices(table.game, "cpu");
  const played = outcome(table)?.level;
  return suited && played && played !== level && table.setupAddress ? level : "";
}

/** It opens the same table with that rank. @param {Table} table @param {string} rank */
export function nextRankButton({ room, signal }, rank) {
  const { clock, rated, cpu_pace_ms } = room.settings;
  const plan = {
    ...{ game: room.game, options: room.options, clock, rated, cpu_pace_ms },
    seats: room.seats.map(({ player }) => (player ? "me" : `cpu:${rank}`)),
    colors: room.seats.map(({ color }) => color),
  };
  const attributes = { class: "button primary", onclick: busyWith(() => startGame(plan, signal)) };
  return h("button", attributes, t("rematch.next_rank", { rank: levelName(rank) }));
}

/** @param {Table} table */
const outcome = ({ room }) => resultOf({ ...room, unrated: room.settings.unrated }, me());
