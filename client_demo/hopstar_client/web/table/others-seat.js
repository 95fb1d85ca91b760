/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { reloadAt } from "../base/navigation.js";
import { chooseProfile, PROFILE, profiles } from "../base/profiles.js";
import { identityOf } from "../net/identity.js";
import { listedOf } from "../net/my-games.js";
import { profileName } from "../ui/names.js";
import { ask } from "./question.js";

/**
 * On a shared device, a link or a notification may open somebody else's game. They can take over.
 * @param {Table} table
 */
export function othersSeat(table) {
  const { seats } = table.room;
  /** @param {string} id */
  const playsHere = (id) => seats.some(({ player }) => player === listedOf(id).get().player);
  const index = profiles.get().findIndex((id) => id !== PROFILE && playsHere(id));
  if (index < 0) return;
  const owner = profiles.get()[index];
  let isAnswered = false;
  const stay = () => {
    isAnswered = true;
    table.redraw();
  };
  const change = () => {
    chooseProfile(owner);
    reloadAt();
  };
  const text = t("table.others_seat", { name: profileName(identityOf(owner).name.get(), index) });
  const answers = [
    { label: t("table.others_seat.stay"), run: stay },
    { label: t("table.others_seat.switch"), run: change },
  ];
  ask(table, () => (isAnswered || table.hasSeat ? null : { key: text, text, answers }));
}
