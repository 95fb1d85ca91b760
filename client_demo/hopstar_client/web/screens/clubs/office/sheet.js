/** The cards, ten to a sheet of A4. */
/** @import { Card } from "../../../net/protocol.js" */
/** @import { Club } from "../club.js" */
import { t } from "../../../base/i18n.js";
import { keepDraft, keptDraft, navigate } from "../../../base/navigation.js";
import { Refusal } from "../../../net/connection.js";
import { LEAVE_LINE, shareable } from "../../../net/session.js";
import { fill, h } from "../../../ui/dom.js";
import { qrPicture } from "../../../ui/qr.js";
import { attempt, explain } from "../../../ui/refusals.js";
import { action, linkTo, note, section } from "../parts.js";

const CARDS_A_SHEET = 10;
const PICTURES_A_REQUEST = 40;

/** @template T @param {T[]} items @param {number} size */
const inGroups = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );

/** Go to the cards of these members alone. @param {Club} club @param {string[]} players */
export function openSheet(club, players) {
  navigate(club.address("cards"));
  keepDraft({ players });
}

/** @param {Club} club */
export function draw(club) {
  const holders = club.view.members.filter(({ carded }) => carded).map(({ player }) => player);
  const players = holders.filter((player) => keptDraft()?.players?.includes(player) ?? true);
  const { url, isReachable } = shareable(`/${LEAVE_LINE}#/card/`);
  const sheets = h("div", { class: "club-sheets" });
  const printing = h("div", { class: "stack" }, h("p", { role: "status" }, t("sheet.wait")));

  const load = async () => {
    /** @type {Card[]} */
    const cards = [];
    try {
      for (const some of inGroups(players, PICTURES_A_REQUEST))
        cards.push(...(await club.ask("club_cards", { players: some, url })).cards);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const why = h("p", { class: "warning", role: "alert" }, explain(error.failure));
      return fill(printing, why, action(null, t("app.retry"), load));
    }
    fill(sheets, ...inGroups(cards, CARDS_A_SHEET).map((some) => sheet(club, some)));
    fill(printing, cards.length > 0 && action("file", t("sheet.print"), print, "primary large"));
  };
  attempt(load());
  return [
    section(
      t("sheet.title", { count: players.length }),
      !isReachable &&
        h("p", { class: "warning" }, t("sheet.local"), " ", h("code", {}, "--host 0.0.0.0")),
      printing,
      note(t("sheet.how")),
      players.length < holders.length && linkTo(club.address("cards"), null, t("sheet.all")),
      linkTo(`/#/new-tournament/${club.code}`, "trophy", t("club.start")),
    ),
    sheets,
  ];
}

/** @param {Club} club @param {Card[]} cards */
function sheet(club, cards) {
  const address = shareable("/#/card").url.replace(/^https:\/\//, "");
  /** @param {Card} card */
  const cut = ({ name, code, qr }) =>
    h(
      "li",
      {},
      qrPicture(qr ?? []),
      h("p", { class: "club-card-title" }, club.view.title),
      h("bdi", { "data-long": name.length > 8 }, name),
      h("p", {}, t("sheet.scan")),
      h(
        "p",
        { class: "club-card-code" },
        h("span", {}, address),
        h("strong", { translate: "no" }, code.replace(/.{4}(?=.)/g, "$& ")),
      ),
    );
  return h("ul", { class: "club-sheet" }, ...cards.map(cut));
}
