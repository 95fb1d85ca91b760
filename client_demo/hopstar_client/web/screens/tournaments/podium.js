/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { h } from "../../ui/dom.js";
import { picture } from "./icons.js";

const NAMES_ON_A_STEP = 5;

/**
 * The first three places. People who are level share a step, and the next step is then empty.
 * @param {Tournament} tournament
 */
export function podium(tournament) {
  const { status, standings } = tournament.view;
  if (status !== "ended" || !standings.some(({ points }) => points)) return null;
  const steps = [1, 2, 3].map((place) => {
    const sharers = standings.filter(({ rank, played }) => rank === place && played);
    if (!sharers.length) return null;
    const shown = sharers.slice(0, NAMES_ON_A_STEP - Number(sharers.length > NAMES_ON_A_STEP));
    const count = sharers.length - shown.length;
    return h(
      "li",
      { "data-rank": place, "data-sharers": Math.min(sharers.length, 3) },
      place === 1 && picture("trophy"),
      ...shown.map(({ player }) => h("bdi", {}, tournament.nameOf(player))),
      count > 0 && h("span", {}, t("tournament.and_more", { count })),
      h(
        "div",
        { class: "tournament-step" },
        h("strong", {}, t(`place.${place}`)),
        h("span", {}, t("tournament.points", { count: sharers[0].points })),
      ),
    );
  });
  return h("ol", { class: "tournament-podium", "aria-label": t("tournament.podium") }, ...steps);
}
