/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft, setTitle } from "../../base/navigation.js";
import { access, accessKnown, membershipOf } from "../../net/access.js";
import { hasSpaceForCard, signIn, signOut, WITHDRAWN } from "../../net/cards.js";
import { Refusal } from "../../net/connection.js";
import { CARD_LENGTH, readLinkCode } from "../../net/linking.js";
import { playerName } from "../../net/session.js";
import { fill, h, setText } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { explain } from "../../ui/refusals.js";
import { action, form, linkTo, page, section } from "./parts.js";

/** @param {string} typed */
function readCard(typed) {
  const code = readLinkCode(typed);
  return code?.length === CARD_LENGTH ? code : null;
}

/** Sign in with a card, scanned or typed. @param {ScreenContext} context */
export async function mount({ root, params: [scanned], signal }) {
  if (scanned !== undefined) {
    const problem = scanned === WITHDRAWN ? "card.withdrawn" : "card.malformed";
    // The code is a secret, so it leaves the address at once.
    keepDraft({ code: readCard(scanned), problem }, "/#/card");
  }
  const { code, problem } = keptDraft() ?? {};
  const step = h("div", { class: "stack" }, h("p", { role: "status" }, t("card.wait")));
  setTitle(t("card.title"));
  root.append(page(t("card.title"), step));
  await accessKnown;
  if (signal.aborted) return;

  /** @param {string} [why] @param {string} [typed] */
  const ask = (why, typed) => {
    keepDraft(undefined);
    fill(step, codeSection(why, typed), holderSection());
  };
  const use = async () => {
    const why = await tryCard(code);
    if (why) ask(why, code);
  };
  if (!code) ask(problem && t(problem));
  else if (isSomebodys()) fill(step, confirmation(use));
  else await use();
}

/** Whether the person here would be surprised to find the device a child's: a teacher, or a parent. */
const isSomebodys = () => !access().card && Boolean(playerName.get() || access().clubs.length);

/** @param {string} code @returns {Promise<string | undefined>} Why it did not work. */
async function tryCard(code) {
  if (!hasSpaceForCard()) return t("card.full");
  try {
    await signIn(code);
  } catch (error) {
    const failure = error instanceof Refusal ? error.failure : undefined;
    if (failure?.reason === "bad_link") return t("card.wrong");
    // Nothing is repeated here by itself, so the usual words for a delay would be wrong.
    return failure?.reason ? explain(failure) : t("card.lost");
  }
}

/** @param {() => Promise<void>} use */
function confirmation(use) {
  const name = legible(playerName.get() || access().clubs[0].name);
  return section(
    t("card.sure"),
    h("p", {}, t("card.sure.how", { name })),
    action("key", t("card.sure.yes"), use, "primary large"),
    h("a", { class: "quiet", href: "/", onclick: () => keepDraft(undefined) }, t("app.cancel")),
  );
}

/** @param {string} [why] @param {string} [typed] */
function codeSection(why, typed) {
  const input = h("input", {
    id: "card-code",
    type: "text",
    value: typed,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const submit = async () => {
    const code = readCard(input.value);
    return code ? tryCard(code) : t("card.malformed");
  };
  const typing = form([[t("card.code"), input]], t("card.go"), submit);
  typing.classList.add("code-form");
  setText(/** @type {Element} */ (typing.querySelector(".warning")), why ?? "");
  return section("", h("p", {}, t("card.how")), typing);
}

function holderSection() {
  const holder = membershipOf(access().card);
  if (!holder) return undefined;
  return section(
    t("card.holder", { name: legible(holder.name) }),
    linkTo(`/#/club/${holder.club}`, "friends", holder.title),
    action("exit", t("card.out"), signOut),
  );
}
