/** @import { Leader, RatingsOk } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { access, membershipOf } from "../../net/access.js";
import { connection, playerName } from "../../net/session.js";
import { choiceGroup } from "../../ui/choice.js";
import { fill, h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { progressBar, rankOf } from "../../ui/rating/meter.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { aboutPlayer } from "../../ui/safety/dialogs.js";

const PUBLIC = "";

/**
 * That of each of the player's clubs, and the public one if they may see strangers.
 * @param {string} game @param {string | undefined} wanted A club's code.
 * @param {RatingsOk} mine @param {AbortSignal} signal
 */
export async function leaderboard(game, wanted, mine, signal) {
  const { clubs, card, denied } = access();
  const boards = clubs.map(({ club, title }) => ({ value: club, label: title }));
  if (!denied.lobby) boards.push({ value: PUBLIC, label: t("leaders.public") });
  let listedAs = mine.listed_as;
  // Whoever is listed can always get off, even with the public leaderboard closed to them.
  if (!boards.length && !listedAs) return null;
  let chosen = membershipOf(wanted)?.club ?? boards[0]?.value;
  const [list, listing] = [h("div"), h("div", { class: "stack" })];

  const show = async () => {
    const club = chosen;
    const fields = { game, club: club || null };
    const reply = boards.length ? await connection.request("leaderboard", fields, signal) : null;
    if (club !== chosen) return;
    fill(list, reply && rows(reply.leaders));
    const mayJoin = club === PUBLIC && !card;
    fill(listing, ...(mayJoin || (listedAs && denied.lobby) ? optIn(listedAs, toggle) : []));
  };
  const toggle = async () => {
    await connection.request("list_me", { listed: !listedAs }, signal);
    listedAs = (await connection.request("ratings", {}, signal)).listed_as;
    await show();
    listing.querySelector("button")?.focus();
  };
  /** @param {string} value */
  const onChange = (value) => {
    chosen = value;
    attempt(show());
  };

  await show();
  playerName.changed.on(() => listedAs || attempt(show()), signal);
  const label = t("leaders.of");
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("leaders.title")),
    boards.length > 1
      ? choiceGroup({ name: "leaders", label, choices: boards, value: chosen, onChange })
      : chosen && h("p", { class: "note" }, h("bdi", {}, boards[0].label)),
    list,
    listing,
  );
}

/** @param {Leader[]} leaders */
function rows(leaders) {
  if (!leaders.length) return h("p", { class: "note" }, t("leaders.none"));
  const items = leaders.map(({ player, name, rating }, index) => {
    const isMe = player === connection.greeting?.player;
    const label = h("bdi", {}, legible(name) || t("leaders.nameless"));
    const onclick = busyWith(() => aboutPlayer({ player, name }));
    return h(
      "li",
      { "data-me": isMe },
      h("b", {}, String(index + 1)),
      isMe ? h("span", {}, label) : h("button", { onclick }, label),
      h("div", {}, h("strong", {}, rankOf(rating)), progressBar(rating)),
    );
  });
  return h("ol", { class: "leaders" }, ...items);
}

/** @param {string | null} listedAs @param {() => Promise<void>} toggle */
function optIn(listedAs, toggle) {
  const name = legible(listedAs ?? playerName.get());
  if (!name && !listedAs) return [h("p", { class: "note" }, t("leaders.needs_name"))];
  const state = listedAs ? "listed" : "unlisted";
  return [
    h("p", { class: "note" }, t(`leaders.${state}`, { name })),
    h("button", { class: "button", onclick: busyWith(toggle) }, t(`leaders.${state}.action`)),
  ];
}
