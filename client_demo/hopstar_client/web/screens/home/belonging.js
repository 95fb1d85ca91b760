/** @import { IconName } from "../../ui/icons.js" */
import { t } from "../../base/i18n.js";
import { access, membershipOf } from "../../net/access.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** Any more are on the page of clubs and tournaments. */
const MAX_ROWS = 3;

/** A short row for each of the player's latest running tournaments and clubs. */
export function belongingRows() {
  const { clubs, tournaments, organises } = access();
  const titles = new Map(tournaments.map(({ tournament, title }) => [tournament, title]));
  const running = new Set([...titles.keys(), ...organises.filter((code) => !membershipOf(code))]);
  return [
    ...clubs.slice(-MAX_ROWS).map(({ club, title }) => row("friends", `club/${club}`, title)),
    ...[...running]
      .slice(-MAX_ROWS)
      .map((code) => row("trophy", `tournament/${code}`, titles.get(code) || t("home.tournament"))),
  ];
}

/** @param {IconName} picture @param {string} page @param {string} title */
function row(picture, page, title) {
  const attributes = { class: "way home-own", href: `/#/${page}` };
  return h("a", attributes, icon(picture), h("bdi", {}, title), icon("next"));
}
