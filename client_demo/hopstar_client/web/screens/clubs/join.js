/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { ClubJoinOk } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft, navigated, setTitle } from "../../base/navigation.js";
import { access, accessChanged } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { connection, playerName } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { errorPage } from "../../ui/error-page.js";
import { attempt } from "../../ui/refusals.js";
import { openFamily } from "../../ui/settings.js";
import { action, form, nameInput, note, page, section } from "./parts.js";

const KEY_LENGTH = 64;
// An approval is told at once. This is for a refusal, which changes none of the player's rights.
const LOOK_AGAIN_MS = 10_000;

/** Join a club by its link, or wait for its organiser to agree. @param {ScreenContext} context */
export async function mount({ root, params: [given], signal }) {
  // The key is a secret, so it leaves the address at once.
  if (given) keepDraft({ key: given.slice(0, KEY_LENGTH) }, "/#/join/");
  const key = keptDraft()?.key ?? "";
  /** @type {string | null | undefined} */
  let shown;

  /** @param {ClubJoinOk} club */
  const show = (club) => {
    if (club.role === "member" || club.role === "organiser") {
      keepDraft(undefined, `/#/club/${club.club}`);
      return navigated.emit();
    }
    if (club.role === shown) return;
    const wasWaiting = shown === "applicant";
    shown = club.role;
    setTitle(club.title);
    const step = club.role ? waiting(club, look) : asking(club, key, show, wasWaiting);
    fill(root, page(club.title, step));
  };
  const look = async () => {
    try {
      show(await connection.request("club_look", { key }, signal));
    } catch (error) {
      if (!(error instanceof Refusal && error.failure.reason === "bad_key")) throw error;
      shown = undefined;
      fill(root, errorPage(t("join.bad_key")));
    }
  };
  accessChanged.on(() => attempt(look()), signal);
  const isWaiting = () => shown === "applicant" && connection.status === "online";
  const timer = setInterval(() => isWaiting() && attempt(look()), LOOK_AGAIN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await look();
}

/**
 * @param {ClubJoinOk} club @param {string} key @param {(club: ClubJoinOk) => void} show
 * @param {boolean} wasWaiting
 */
function asking({ approval }, key, show, wasWaiting) {
  if (access().card)
    return section(t("join.carded"), action("friends", t("app.family"), openFamily));
  const name = nameInput("club-name", playerName.get());
  const join = async () => show(await connection.request("club_join", { key, name: name.value }));
  return section(
    t(wasWaiting ? "join.ended" : "join.title"),
    form([[t("club.name"), name]], t(approval ? "join.apply" : "join.go"), join),
    note(t("join.how")),
  );
}

/** @param {ClubJoinOk} club @param {() => Promise<void>} look */
function waiting({ club }, look) {
  const withdraw = async () => {
    await connection.request("club_remove", { club, player: connection.greeting?.player });
    await look();
  };
  return section(
    t("join.waiting"),
    h("p", { role: "status" }, t("join.waiting.how")),
    action(null, t("join.withdraw"), withdraw),
  );
}
