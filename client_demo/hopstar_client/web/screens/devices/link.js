/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { keepDraft, keptDraft, navigate, reloadAt, setTitle } from "../../base/navigation.js";
import { chooseProfile, MAX_PROFILES, PROFILE, profiles } from "../../base/profiles.js";
import { access } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { addProfile, cleanName, identityOf, newToken, writeCookie } from "../../net/identity.js";
import { CARD_LENGTH, linkDevice, readLinkCode } from "../../net/linking.js";
import { currentGames } from "../../net/my-games.js";
import { connection, playerName } from "../../net/session.js";
import { fill, h, setText } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { busyWith, explain } from "../../ui/refusals.js";
import { action, card } from "./parts.js";
import { codeFromPasskey, hasPasskeys } from "./passkeys.js";

/** Become a player of another device, by a code or a passkey. @param {ScreenContext} context */
export async function mount({ root, params: [scanned], signal }) {
  // The code is a secret, so it leaves the address at once.
  if (scanned !== undefined)
    keepDraft({ code: readLinkCode(scanned), isMalformed: true }, "/#/link");
  const isUsed = await hasPlayed(signal);
  const step = h("div", { class: "stack" });

  /** @param {string} [problem] @param {string} [typed] */
  const ask = (problem, typed) => {
    keepDraft(undefined);
    fill(step, codeCard(confirm, problem, typed), hasPasskeys() && passkeyCard(confirm, signal));
  };
  /** @param {string} code */
  const confirm = (code) => {
    if (code.length === CARD_LENGTH) {
      keepDraft(undefined);
      return navigate(`/#/card/${code}`);
    }
    keepDraft({ code });
    fill(
      step,
      confirmation(code, isUsed, (problem) => ask(problem, code)),
    );
    step.querySelector("h2")?.focus();
  };

  setTitle(t("link.title"));
  root.append(h("div", { class: "devices stack" }, h("h1", {}, t("link.title")), step));
  const { code, isMalformed } = keptDraft() ?? {};
  if (code) confirm(code);
  else ask(isMalformed && t("link.malformed"));
}

/** Whether somebody is already this tab's player. @param {AbortSignal} signal */
async function hasPlayed(signal) {
  const { games } = await connection.request("games", {}, signal);
  return (
    games.length > 0 ||
    currentGames().length > 0 ||
    Boolean(playerName.get() || access().clubs.length)
  );
}

/** @param {(code: string) => void} confirm @param {string} [problem] @param {string} [typed] */
function codeCard(confirm, problem, typed) {
  const warning = h("p", { id: "link-problem", class: "warning", role: "alert" }, problem);
  const input = h("input", {
    id: "link-code",
    type: "text",
    value: typed,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": warning.id,
    oninput: () => warning.replaceChildren(),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const code = readLinkCode(input.value);
    if (code) confirm(code);
    else setText(warning, t("link.malformed"));
  };
  return card(
    t("link.code"),
    t("link.code.how"),
    h(
      "form",
      { class: "code-form field", onsubmit },
      h("label", { for: input.id }, t("link.code.label")),
      h("div", {}, input, h("button", { class: "button primary" }, t("link.next"))),
      warning,
    ),
  );
}

/** @param {(code: string) => void} confirm @param {AbortSignal} signal */
function passkeyCard(confirm, signal) {
  const warning = h("p", { class: "warning", role: "alert" });
  const use = async () => {
    try {
      confirm(await codeFromPasskey(signal));
    } catch (error) {
      if (signal.aborted) return;
      setText(
        warning,
        error instanceof Refusal ? explain(error.failure) : t("link.passkey.failed"),
      );
    }
  };
  return card(
    t("link.passkey"),
    t("link.passkey.how"),
    action("key", t("link.passkey.use"), use),
    warning,
  );
}

/**
 * Joining two players cannot be undone, so a device that is in use asks whether they are one person.
 * @param {string} code @param {boolean} isUsed @param {(problem: string) => void} refuse
 */
function confirmation(code, isUsed, refuse) {
  const warning = h("p", { class: "warning", role: "alert" });
  let isLinking = false;
  /** @param {boolean} isAnother */
  const link = (isAnother) =>
    busyWith(async () => {
      if (isLinking) return;
      isLinking = true;
      try {
        await become(code, isAnother);
      } catch (error) {
        isLinking = false;
        if (!(error instanceof Refusal)) setText(warning, t("link.lost"));
        else if (error.failure.reason === "bad_link") refuse(explain(error.failure));
        else setText(warning, refusalOf(error));
      }
    });
  /** @param {string} label @param {string} note @param {boolean} isAnother */
  const option = (label, note, isAnother) =>
    h(
      "button",
      { class: "button link-option", onclick: link(isAnother) },
      h("strong", {}, label),
      " ",
      h("small", {}, note),
    );
  const name = legible(playerName.get());
  const options = isUsed
    ? [
        h("p", {}, name ? t("link.whose.named", { name }) : t("link.whose")),
        !access().card && option(t("link.same"), t("link.same.note"), false),
        profiles.get().length < MAX_PROFILES &&
          option(t("link.another"), t("link.another.note"), true),
      ]
    : [h("button", { class: "button primary", onclick: link(false) }, t("link.yes"))];
  const cancel = () => {
    keepDraft(undefined);
    navigate("/");
  };
  return h(
    "section",
    { class: "card stack" },
    h("h2", { tabindex: -1 }, t("link.sure")),
    h("p", { class: "note" }, t("link.careful")),
    ...options,
    warning,
    h("button", { class: "quiet", onclick: cancel }, t("app.cancel")),
  );
}

/** Nothing is repeated here by itself, so the usual words, which say so, would be wrong. @param {Refusal} refusal */
function refusalOf({ failure }) {
  const isLimited = failure.code === "rate_limited";
  if (failure.code === "unavailable" && !failure.reason) return t("link.lost");
  return explain(isLimited ? { ...failure, reason: "account_changes" } : failure);
}

/** @param {string} code @param {boolean} isAnother Whether it is for a new profile. */
async function become(code, isAnother) {
  const own = identityOf(PROFILE);
  const { token, name } = await linkDevice(isAnother ? newToken() : own.token.get(), code);
  if (isAnother) {
    chooseProfile(addProfile(token, name));
  } else {
    own.token.set(token);
    if (name) own.name.set(cleanName(name));
  }
  await writeCookie();
  reloadAt("/", t("link.done"));
}
