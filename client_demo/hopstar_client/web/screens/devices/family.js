/** @import { Page } from "./screen.js" */
import { t } from "../../base/i18n.js";
import { PROFILE, profiles } from "../../base/profiles.js";
import { access } from "../../net/access.js";
import { signOut } from "../../net/cards.js";
import { forgetProfile, stopNotices } from "../../net/forgetting.js";
import { playerName } from "../../net/session.js";
import { confirmed } from "../../ui/dialog.js";
import { profileName } from "../../ui/names.js";
import { openFamily } from "../../ui/settings.js";
import { action, card } from "./parts.js";

/** A card is its holder's only way in, and the way back too. */
export function cardHolderCard() {
  const { clubs, card: club } = access();
  return card(
    t("devices.card", { club: clubs.find((one) => one.club === club)?.title ?? "" }),
    t("devices.card.how"),
    action("exit", t("devices.card.out"), signOut),
    action("friends", t("app.family"), openFamily),
  );
}

/** @param {Page | null} page Null while the server cannot be asked. */
export function familyCard(page) {
  const name = profileName(playerName.get(), profiles.get().indexOf(PROFILE));
  const { devices = [], passkeys = [], recovery_code_at } = page?.account ?? {};
  const isElsewhere = devices.length > 1 || passkeys.length > 0 || Boolean(recovery_code_at);
  const leave = async () => {
    const sure = await confirmed({
      title: t("devices.leave.sure", { name }),
      text: t(isElsewhere ? "devices.leave.safe" : "devices.leave.lost"),
      yes: t("devices.remove"),
      no: t("app.cancel"),
    });
    if (!sure) return;
    await stopNotices();
    await forgetProfile(t("devices.leave.done", { name }));
  };
  return card(
    t("devices.family"),
    t("devices.family.how"),
    action("friends", t("app.family"), openFamily),
    (profiles.get().length > 1 || isElsewhere) &&
      action("exit", t("devices.leave", { name }), leave),
  );
}
