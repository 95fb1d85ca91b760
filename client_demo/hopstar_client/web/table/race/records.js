/** @import { Race } from "../../net/protocol.js" */
/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { attempt } from "../../ui/refusals.js";

/** In a solo race, the player's best and the best known. @param {Table} table */
export function records(table) {
  const line = h("p", { class: "race-records" });
  table.slots.status.prepend(line);
  attempt(show(table, line));
}

/** @param {Table} table @param {HTMLElement} line */
async function show(table, line) {
  const { options, start } = table.room;
  const { races, has_bests } = await connection.request("races", { options }, table.signal);
  const race = races.find((one) => one.start === start);
  if (!race) return;
  const verdict = h("p", { class: "race-verdict" });
  table.slots.ending.prepend(verdict);
  table.render(() => {
    const isMine = table.mySeats.length > 0;
    const praise = isMine && has_bests && praiseFor(table.room, race);
    const mine = () => isMine && !!race.best && h("span", {}, t("race.mine", { count: race.best }));
    const known = () => h("span", {}, t("race.known", { count: race.known.length }));
    fill(line, mine(), known());
    fill(verdict, praise ? h("strong", {}, praise) : mine(), known());
  });
}

/** @param {Table["room"]} room @param {Race} race */
function praiseFor({ room, ply, reason }, race) {
  if (reason !== "finished" || (race.room !== room && ply >= (race.best ?? Infinity))) return "";
  const gap = ply - race.known.length;
  return t(gap > 0 ? "race.new_best" : gap < 0 ? "race.record" : "race.equal");
}
