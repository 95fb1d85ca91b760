/** Signing in with a club's card. Each card has a profile of its own, which ends with the card. */
/** @import { Access } from "./protocol.js" */
import { reloadAt } from "../base/navigation.js";
import { chooseProfile, MAX_PROFILES, PROFILE, profiles } from "../base/profiles.js";
import { access, accessChanged } from "./access.js";
import { dropProfile, forgetProfile, stopNotices } from "./forgetting.js";
import { addProfile, identityOf, newToken, writeCookie } from "./identity.js";
import { linkDevice } from "./linking.js";
import { connection, heldCard, playerName } from "./session.js";

/** In a code's place in the address, it says that this profile's card has stopped working. */
export const WITHDRAWN = "withdrawn";

/** @param {string} id A profile's. */
const holderOf = (id) => identityOf(id).card.get().player;

/** @param {Access} [told] */
const membershipIn = (told) => told?.clubs?.find(({ club }) => club === told.card);

/** Only another card's profile may make way: its holder can come back by scanning it. */
export const hasSpaceForCard = () =>
  profiles.get().length < MAX_PROFILES || profiles.get().some(holderOf);

/** It rejects as `linkDevice` does, and otherwise loads the club's page. @param {string} code */
export async function signIn(code) {
  const { token, player, access: told } = await linkDevice(newToken(), code);
  const { club = "", name = "" } = membershipIn(told) ?? {};
  const before = profiles.get();
  const earliest = before.length < MAX_PROFILES ? undefined : before.find(holderOf);
  const replaced = before.find((id) => holderOf(id) === player) ?? earliest;
  const id = addProfile(token, name);
  identityOf(id).card.set({ player, name });
  chooseProfile(id);
  if (replaced !== undefined) dropProfile(replaced);
  await writeCookie();
  reloadAt(`/#/club/${club}`);
}

export async function signOut() {
  await stopNotices();
  await forgetProfile(undefined, "/#/card");
}

/** The name is from a class list, so it follows a rename, and does not outlast the card. */
async function followCard() {
  const [held, membership] = [heldCard.get(), membershipIn(access())];
  if (connection.status !== "online" || !profiles.get().includes(PROFILE)) return;
  if (membership) {
    if (held.name === membership.name) return;
    heldCard.set({ player: connection.greeting?.player, name: membership.name });
    if (playerName.get() === held.name) playerName.set(membership.name);
  } else if (held.player && (await wasSignedOut())) {
    await forgetProfile(undefined, `/#/card/${WITHDRAWN}`);
  }
}

/** With its store down, the server greets a card's token as a stranger's. The archive knows better. */
async function wasSignedOut() {
  const account = await connection.request("account", {}).catch(() => null);
  return account?.devices.every(({ added_at }) => added_at === null);
}

connection.changed.on(followCard);
accessChanged.on(followCard);
followCard();
