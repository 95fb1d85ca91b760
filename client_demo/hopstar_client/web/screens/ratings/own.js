/** @import { RatingChange, RatingHistoryOk } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { nameDay } from "../../base/time-text.js";
import { access } from "../../net/access.js";
import { h } from "../../ui/dom.js";
import { gain, pointsToGo, progressBar, rankOf } from "../../ui/rating/meter.js";
import { graph } from "./graph.js";

const RECENT = 5;

/** @param {string} game @param {RatingHistoryOk} history */
export function ownRating(game, { changes, ranks }) {
  const rating = changes[0]?.after;
  const play = { class: `button ${rating ? "" : "primary"}`, href: `/#/new/${game}/cpu` };
  const content = rating
    ? [
        h(
          "div",
          { class: "ratings-rank" },
          h("h2", {}, rankOf(rating)),
          h("p", { class: "note" }, t("ratings.games", { count: rating.games })),
          progressBar(rating),
          h("p", {}, pointsToGo(rating)),
        ),
        rating.provisional && h("p", { class: "note" }, t("ratings.provisional")),
        changes.length > 1 && graph([...changes].reverse(), ranks),
        h("ol", { class: "ratings-recent" }, ...changes.slice(0, RECENT).map(recentGame)),
      ]
    : [h("h2", {}, t("ratings.none")), h("p", {}, t("ratings.none.how"))];
  return h(
    "section",
    { class: "card stack" },
    ...content,
    !access().denied.create && h("a", play, t("ratings.play")),
  );
}

/** @param {RatingChange} change */
function recentGame(change) {
  const { room, at, place, before, after } = change;
  const cells = [nameDay(at), t(`place.${place}`), rankOf(after)].map((one) => h("span", {}, one));
  return h(
    "li",
    {},
    h("a", { href: `/#/replay/${room}` }, ...cells, before.games > 0 && gain(change)),
  );
}
