/** The people at a table, and what its host or an organiser may do about them. */
/** @import { ChatLine, Spectator } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { seatMark } from "../../ui/colors.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { legible } from "../../ui/names.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { aboutPlayer } from "../../ui/safety/dialogs.js";
import { openLive } from "./live-dialog.js";
import { mayRemove, offerToRemove } from "./removing.js";

/**
 * Block and Report, and for whoever is in charge, Remove.
 * @param {Table} table @param {{player: string, name: string, line?: ChatLine}} who
 */
export function openAbout(table, who) {
  const onclick = () => attempt(offerToRemove(table, who));
  const remove = h("button", { class: "button", onclick }, icon("exit"), t("people.remove"));
  const extra =
    table.mayModerate && mayRemove(table, who.player) && !who.line?.organiser ? [remove] : [];
  return aboutPlayer({ room: table.room.room, ...who, extra });
}

/** The other players and the spectators, as they come and go. @param {Table} table */
export async function openPeople(table) {
  /** @type {Spectator[]} */
  let spectators = [];
  const read = async () => {
    ({ spectators } = await table.request("spectators"));
    table.redraw();
  };
  await read();
  if (table.signal.aborted) return;
  const players = () => {
    const { seats } = table.room;
    return seats.flatMap(({ player = "" }, seat) =>
      table.isAnother(seat) && seat === seats.findIndex((one) => one.player === player)
        ? { player, name: table.nameOf(seat), color: table.colorOf(seat) }
        : [],
    );
  };
  const draw = () => [
    players().length > 0 && h("h3", {}, t("table.seats")),
    ...players().map((one) => row(table, one, seatMark(one.color))),
    h("h3", {}, t("people.spectators")),
    ...spectators.map(({ player, name }) =>
      row(table, { player, name: legible(name) || t("people.nameless") }, icon("eye")),
    ),
    !spectators.length && h("p", { class: "note" }, t("people.nobody")),
  ];
  const subject = () => (table.mayModerate ? [players(), spectators] : null);
  const { signal } = openLive(table, { title: t("menu.people"), subject, draw });
  table.feed.notices.on(({ type }) => type === "presence" && attempt(read()), signal);
}

/** @param {Table} table @param {{player: string, name: string}} who @param {Node} mark */
function row(table, { player, name }, mark) {
  const about = {
    id: `about-${player}`,
    class: "person-name",
    onclick: () => openAbout(table, { player, name }),
  };
  const remove = {
    id: `remove-${player}`,
    class: "button",
    onclick: busyWith(() => offerToRemove(table, { player, name })),
  };
  return h(
    "div",
    { class: "person-row", role: "group", "aria-label": name },
    h("button", about, mark, h("bdi", {}, name)),
    mayRemove(table, player) && h("button", remove, t("people.remove")),
  );
}

/** @param {Table} table */
export async function adjudicate(table) {
  const isSure = await confirmed({
    title: t("people.adjudicate"),
    text: t(table.room.ply ? "people.adjudicate.ranked" : "people.adjudicate.drawn"),
    yes: t("people.adjudicate.yes"),
    no: t("app.cancel"),
  });
  if (isSure) await table.request("adjudicate");
}
