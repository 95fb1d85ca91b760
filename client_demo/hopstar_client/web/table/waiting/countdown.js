/** The two tables that start at a set time: a quick match's and a tournament's. */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { navigate } from "../../base/navigation.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { busyWith } from "../../ui/refusals.js";
import { cancelSearch } from "../search.js";
import { namesOf } from "./latecomers.js";

const TICK_MS = 200;

/** @param {Table} table @param {AbortSignal} signal */
export function match(table, signal) {
  const cancel = async () => {
    await cancelSearch(table.room.room);
    if (!table.signal.aborted) navigate("/");
  };
  return [
    countdown(table, signal, h("h2", {}, t("table.match")), t("table.match.note")),
    h("button", { class: "button", onclick: busyWith(cancel) }, t("app.cancel")),
  ];
}

/** @param {Table} table @param {AbortSignal} signal */
export function round(table, signal) {
  const who = h("h2");
  table.render(() => {
    const { seats } = table.room;
    const missing = [...seats.keys()].filter(
      (seat) => seats[seat].kind === "open" && !table.isMine(seat),
    );
    const names = namesOf(table, missing);
    setText(who, names ? t("late.title", { names }) : t("table.waiting"));
  }, signal);
  return [countdown(table, signal, who, t("late.forfeit"))];
}

/** @param {Table} table @param {AbortSignal} signal @param {Node} title @param {string} note */
function countdown(table, signal, title, note) {
  const seconds = h("strong", { class: "countdown", role: "timer" });
  const tick = () => {
    const left = (table.room.starts_at ?? 0) - connection.now();
    setText(seconds, String(Math.max(0, Math.ceil(left / 1000))));
  };
  tick();
  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  const words = h("div", {}, title, h("p", { class: "note" }, note));
  return h("div", { class: "searching" }, seconds, words);
}
