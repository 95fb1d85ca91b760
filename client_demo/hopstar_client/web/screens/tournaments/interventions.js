/** What an organiser does to one entrant or one table. */
/** @import { Standing, TournamentTable } from "../../net/protocol.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { connection } from "../../net/session.js";
import { choiceGroup } from "../../ui/choice.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith } from "../../ui/refusals.js";
import { listOf } from "./words.js";

/** Ask first, in the words of `tournament.ask.DEED`. @param {string} deed @param {Record<string, string | number>} [values] */
export const isSure = (deed, values) =>
  confirmed({
    title: t(`tournament.ask.${deed}`, values),
    text: t(`tournament.ask.${deed}.means`, values),
    yes: t(`tournament.ask.${deed}.yes`),
    no: t("app.cancel"),
  });

/**
 * @param {string} id @param {import("../../ui/icons.js").IconName} name
 * @param {string} label @param {() => Promise<unknown>} run
 */
const iconButton = (id, name, label, run) =>
  h(
    "button",
    { id, class: "quiet", title: label, "aria-label": label, onclick: busyWith(run) },
    icon(name),
  );

/** Remove somebody, or let them back. @param {Tournament} tournament @param {Standing} row */
export function entrantButton(tournament, { player, status, played }) {
  const [id, name] = [`entrant-${player}`, tournament.nameOf(player)];
  if (status === "left") {
    const readmit = () => tournament.request("tournament_join", { player });
    return iconButton(id, "undo", t("tournament.readmit", { name }), readmit);
  }
  return iconButton(id, "close", t("tournament.remove", { name }), async () => {
    // A stranger who has not played is taken off the list, and so cannot be let back from it.
    const deed = tournament.view.club || played ? "remove" : "bar";
    if (await isSure(deed, { name })) await tournament.request("tournament_leave", { player });
  });
}

/** End a game as it stands, or correct one that has ended. @param {Tournament} tournament @param {TournamentTable} table */
export function tableButton(tournament, table) {
  const { room, number, players, places } = table;
  const id = `organise-${room}`;
  if (places) {
    const label = t("tournament.correct", { number });
    return iconButton(id, "pencil", label, async () => correct(tournament, table, places));
  }
  return iconButton(id, "flag", t("tournament.adjudicate", { number }), async () => {
    const names = listOf(players.map((player) => tournament.nameOf(player)));
    if (await isSure("adjudicate", { number, names })) {
      await connection.request("adjudicate", { room });
    }
  });
}

/** @param {Tournament} tournament @param {TournamentTable} table @param {number[]} places */
function correct(tournament, { room, number, players, forfeits }, places) {
  const FORFEIT = players.length + 1;
  const chosen = places.map((place, seat) => (forfeits.includes(seat) ? FORFEIT : place));
  const choices = [
    ...players.map((_, index) => ({ value: index + 1, label: t(`place.${index + 1}`) })),
    { value: FORFEIT, label: t("place.forfeit") },
  ];
  const fields = players.map((player, seat) =>
    choiceGroup({
      name: `place-${seat}`,
      label: tournament.nameOf(player),
      choices: choices.filter(({ value }) => player || value !== FORFEIT),
      value: chosen[seat],
      onChange: (value) => {
        chosen[seat] = value;
      },
    }),
  );
  const save = async () => {
    await tournament.request("tournament_correct", {
      room,
      places: chosen.map((own) => 1 + chosen.filter((other) => other < own).length),
      forfeits: [...chosen.keys()].filter((seat) => chosen[seat] === FORFEIT),
    });
    dialog.close();
  };
  const dialog = openDialog(
    t("tournament.correct", { number }),
    ...fields,
    h("p", { class: "note" }, t("tournament.correct.how")),
    h("button", { class: "button primary", onclick: busyWith(save) }, t("tournament.correct.save")),
  );
}
