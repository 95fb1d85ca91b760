/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { access } from "../../net/access.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { addAction } from "../actions.js";
import { loadComponent } from "../on-demand.js";
import { ask } from "../question.js";
import { sitAt } from "../sitting.js";
import { answer } from "./answers.js";

const RETURN_SECONDS = 6;

/** A tournament's table: which round it is, and the ways back to the standings. @param {Table} table */
export async function tournamentBar(table) {
  const sawPlay = !table.isOver;
  if (!(await loadComponent(table, "table/tournament", async () => true))) return;
  const { room, settings } = table.room;
  const call = access().tournaments.find((entered) => entered.room === room);

  const goBack = () => {
    // A player who is still in the game keeps their seat while they look.
    if (!isRacing(table)) {
      if (table.hasSeat) answer(room, "finished");
      sitAt(null);
    }
    navigate(`/#/tournament/${settings.tournament}`);
  };

  const round = call?.round ? t("call.round", { count: call.round }) : "";
  table.slots.bar.append(
    h(
      "button",
      { class: "quiet tournament-way", onclick: goBack },
      icon("previous"),
      t("call.standings"),
      h("bdi", {}, call?.title),
      h("span", {}, round),
    ),
  );
  addAction(table, { icon: "trophy", label: t("call.standings"), run: goBack });
  offerToLeaveEarly(table, goBack);
  returnAfterResult(table, goBack, sawPlay);
}

/** Whether the person still has moves to make here. @param {Table} table */
function isRacing({ room, mySeats, hasSeat }) {
  if (room.status !== "playing") return room.status === "waiting" && hasSeat;
  return mySeats.some((seat) => !room.last.finished[seat]);
}

/** At a table of three, the first one home need not wait. @param {Table} table @param {() => void} goBack */
function offerToLeaveEarly(table, goBack) {
  let isStaying = false;
  const stay = () => {
    isStaying = true;
    table.redraw();
  };
  const answers = [
    { label: t("call.watch"), run: stay },
    { label: t("call.standings"), run: goBack },
  ];
  ask(table, () => {
    const isDone = table.room.status === "playing" && table.hasSeat && !isRacing(table);
    return isDone && !isStaying ? { key: "done", text: t("call.done"), answers } : null;
  });
}

/**
 * @param {Table} table @param {() => void} goBack
 * @param {boolean} sawPlay Somebody who opens a game that is already over came to look at it.
 */
function returnAfterResult(table, goBack, sawPlay) {
  const back = h("button", { class: "button primary", onclick: goBack }, t("call.back"));
  /** @type {number | undefined} */
  let ticker;
  const stop = () => {
    clearInterval(ticker);
    stay.hidden = true;
    setText(back, t("call.back"));
  };
  const stay = h("button", { class: "button", hidden: true, onclick: stop }, t("call.stay"));
  table.slots.ending.append(back, stay);
  table.signal.addEventListener("abort", stop);

  table.render(() => {
    if (!table.isOver || !sawPlay || !table.hasSeat || ticker) return;
    let count = RETURN_SECONDS;
    const tick = () => {
      // They may be writing a report about this game.
      if (document.querySelector("dialog[open]")) return stop();
      if (count === 0) return goBack();
      setText(back, t("call.back_in", { count: count-- }));
    };
    stay.hidden = false;
    ticker = setInterval(tick, 1000);
    tick();
  });
}
