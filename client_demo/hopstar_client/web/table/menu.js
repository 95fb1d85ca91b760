/** @import { Action } from "./actions.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/refusals.js";
import { addAction } from "./actions.js";
import { canOfferDraw, propose } from "./offers.js";
import { loadSeating } from "./on-demand.js";
import { replayLinks } from "./result.js";

/** The menu of less common actions. @param {Table} table */
export function menu(table) {
  addAction(table, { icon: "menu", label: t("menu.title"), run: () => openMenu(table) });
}

/** @param {Table} table */
function openMenu(table) {
  /** @param {Action} action */
  const item = (action) => {
    const onclick = () => {
      dialog.close();
      attempt(Promise.resolve(action.run()));
    };
    const attributes = { "data-icon": action.icon, onclick };
    return action.when?.() !== false && h("button", attributes, icon(action.icon), action.label);
  };
  const groups = [
    [...viewing(table).map(item), ...replayLinks(table)],
    arranging(table).map(item),
    ending(table).map(item),
  ].filter((group) => group.some(Boolean));
  const list = h("div", { class: "menu" }, ...groups.map((group) => h("div", {}, ...group)));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(t("menu.title"), list);
  dialog.classList.add("sheet");
}

/** @param {Table} table @returns {Action[]} */
function viewing(table) {
  return [
    {
      icon: "share",
      label: t("table.invite"),
      run: async () => (await loadSeating(table))?.openInvitation(table),
      when: () => table.mayInvite,
    },
    {
      icon: "rotate",
      label: t("table.rotate"),
      run: () => table.board.rotate(),
      when: () => table.room.seats.length > 1,
    },
  ];
}

/** @param {Table} table @returns {Action[]} */
function arranging(table) {
  const { status, settings } = table.room;
  // Another device is another player, whom a club's table would not let in.
  const mayHandOver =
    status !== "ended" && !(settings.club || settings.tournament || table.isLocal);
  return [
    {
      icon: "friends",
      label: t("menu.seats"),
      run: async () => (await loadSeating(table))?.openSeats(table),
      when: () => table.room.seats.some((_, seat) => table.mayAssign(seat)),
    },
    {
      icon: "sliders",
      label: t("menu.settings"),
      run: async () => (await loadSeating(table))?.openRoomSettings(table),
      when: () => table.mayModerate,
    },
    {
      icon: "eye",
      label: t("menu.people"),
      run: async () => (await loadSeating(table))?.openPeople(table),
      when: () => table.mayModerate && (table.hasCompany || !!table.feed.presence?.watching),
    },
    {
      icon: "device",
      label: t("menu.handover"),
      run: async () => (await loadSeating(table))?.openHandover(table),
      when: () => mayHandOver && table.mySeats.length > 0,
    },
  ];
}

/** @param {Table} table @returns {Action[]} */
function ending(table) {
  const { status, settings } = table.room;
  return [
    {
      icon: "exit",
      label: t("menu.leave"),
      run: () => table.request("leave"),
      when: () => status === "waiting" && table.hasSeat && !settings.tournament,
    },
    {
      icon: "equal",
      label: t(table.mySeats.length > 1 ? "offer.draw.agree" : "offer.draw"),
      run: () => offerDraw(table),
      when: () => canOfferDraw(table),
    },
    {
      icon: "bell",
      label: t("menu.adjudicate"),
      run: async () => (await loadSeating(table))?.adjudicate(table),
      when: () => table.isOrganiser && status !== "ended",
    },
    {
      icon: "flag",
      label: t("resign.action"),
      run: () => resign(table),
      when: () => status === "playing" && seatToResign(table) !== undefined,
    },
  ];
}

/** On a shared device the draw is immediate, so confirm it first. @param {Table} table */
async function offerDraw(table) {
  const words = { text: t("resign.ends"), yes: t("offer.draw.agree"), no: t("resign.no") };
  const isSure =
    table.mySeats.length === 1 || (await confirmed({ title: t("offer.draw.sure"), ...words }));
  if (isSure) await propose(table, "draw");
}

/** The next of this browser's seats to move that is still racing. @param {Table} table */
function seatToResign({ mySeats, room }) {
  const racing = mySeats.filter((seat) => !room.last.finished[seat]);
  return racing.find((seat) => seat >= (room.turn ?? 0)) ?? racing.at(0);
}

/** @param {Table} table */
async function resign(table) {
  const seat = seatToResign(table) ?? 0;
  const { seats, last } = table.room;
  const others = seats.filter((_, other) => other !== seat && !last.finished[other]);
  const goesOn = others.length > 1 && others.some(({ kind }) => kind === "person");
  const sure = await confirmed({
    title: t(table.isYou(seat) ? "resign.title" : "resign.title_for", { name: table.nameOf(seat) }),
    text: t(goesOn ? "resign.goes_on" : "resign.ends"),
    yes: t("resign.yes"),
    no: t("resign.no"),
  });
  if (sure) await table.request("resign", { seat });
}
