/** @import { Ladder } from "../../games/game.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { LEVELS, savedChoices } from "../../games/choices.js";
import { loadStrengths, rankOf, rankStepper } from "../../games/strength/picker.js";
import { seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { levelName } from "../../ui/names.js";
import { busyWith } from "../../ui/refusals.js";
import { openInvitation } from "../waiting/invitation.js";
import { openLive } from "./live-dialog.js";
import { offerToRemove } from "./removing.js";

/**
 * The host's dialog for assigning seats.
 * @param {Table} table @param {number} [only] Just this seat.
 */
export async function openSeats(table, only) {
  // The levels and the open seat need nothing more, so they are offered even if this fails.
  const ladder = await loadStrengths(table.game).catch(() => undefined);
  if (table.signal.aborted) return;
  const { status } = table.room;
  const usual = status === "waiting" ? "host.starts" : "host.latecomer";
  const listed = () =>
    [...table.room.seats.keys()].filter((seat) => table.mayAssign(seat) && seat === (only ?? seat));
  const share = () => {
    close();
    openInvitation(table);
  };
  const { close } = openLive(table, {
    title: t("menu.seats"),
    subject: () => (table.room.status === status && listed().length ? table.room.seats : null),
    draw: () => [
      ...listed().map((seat) => seatRow(table, seat, ladder)),
      h("p", { class: "note" }, t(table.isLocal ? "local.levels" : usual)),
      table.mayInvite &&
        table.room.seats.some(({ offered }) => offered) &&
        h("button", { class: "button primary", onclick: share }, icon("share"), t("table.invite")),
    ],
  });
}

/** @param {Table} table @param {number} seat @param {Ladder} [ladder] */
function seatRow(table, seat, ladder) {
  const { kind, player = "" } = table.room.seats[seat];
  const name = table.nameOf(seat);
  const remove = h(
    "button",
    {
      id: `seat-${seat}-remove`,
      class: "button",
      onclick: busyWith(() => offerToRemove(table, { player, name })),
    },
    t("people.remove"),
  );
  const isKept = kind === "open" && player;
  return h(
    "div",
    { class: "seat-row", role: "group", "aria-label": name },
    h(
      "div",
      { class: "seat-row-head" },
      seatMark(table.colorOf(seat)),
      h("bdi", {}, name),
      isKept && h("small", {}, t("table.seat.kept")),
      kind === "person" && remove,
    ),
    kind !== "person" && h("div", { class: "seat-options" }, ...options(table, seat, ladder)),
  );
}

/**
 * Buttons, since the arrow keys of a radio group could start the game on the way past a level.
 * @param {Table} table @param {number} seat @param {Ladder} [ladder]
 */
function options(table, seat, ladder) {
  const { kind, level, offered, player } = table.room.seats[seat];
  /**
   * @param {string} id @param {boolean} isChosen @param {string} to
   * @param {(Node | string)[]} label
   */
  const option = (id, isChosen, to, ...label) => {
    const onclick = busyWith(() => table.request("assign", { seat, to }));
    const attributes = { id: `seat-${seat}-${id}`, "aria-pressed": String(isChosen), onclick };
    return h("button", { class: "choice", ...attributes }, ...label);
  };
  const cpus = LEVELS.map((one) =>
    option(one, one === level, `cpu:${one}`, h("small", {}, "CPU "), t(`level.${one}`)),
  );
  const open =
    table.room.status === "waiting"
      ? option("open", kind === "open" && !player, "open", t("host.open"))
      : option("open", Boolean(offered), offered ? `cpu:${level}` : "open", t("host.offer"));
  return [...cpus, ladder && rankOption(table, seat, ladder), !table.isLocal && open];
}

/**
 * A rank is only assigned by its button, for the same reason.
 * @param {Table} table @param {number} seat @param {Ladder} ladder
 */
function rankOption(table, seat, ladder) {
  const { level } = table.room.seats[seat];
  let wanted = rankOf(ladder, level ?? savedChoices(table.game).level);
  const onclick = busyWith(() => table.request("assign", { seat, to: `cpu:${wanted}` }));
  const id = `seat-${seat}-rank`;
  const button = h("button", { id: `${id}-assign`, class: "choice", onclick });
  /** @param {string} rank */
  const show = (rank) => {
    wanted = rank;
    fill(button, h("small", {}, "CPU "), levelName(rank));
    button.setAttribute("aria-pressed", String(rank === level));
  };
  show(wanted);
  return h("div", { class: "seat-rank" }, rankStepper(ladder, id, wanted, show).element, button);
}
