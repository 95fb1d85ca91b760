/** @import { ScreenContext } from "../../base/navigation.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { keepDraft, keptDraft, navigated, setTitle } from "../../base/navigation.js";
import { Refusal } from "../../net/connection.js";
import { fill, h, setText } from "../../ui/dom.js";
import { attempt, explain } from "../../ui/refusals.js";
import { counts } from "./counts.js";
import { Desk } from "./desk.js";
import { feedback } from "./feedback.js";
import { button, form, keep, labelled, note } from "./parts.js";
import { players } from "./players.js";
import { reports } from "./reports.js";
import { settings } from "./settings.js";
import { trail } from "./trail.js";

/** @type {Record<string, (desk: Desk, signal: AbortSignal) => Promise<Node[]>>} */
const TABS = { reports, players, feedback, settings, trail };
const ADDRESS = "/#/operator";

/**
 * The secret moves from the address to the tab's history entry, and is saved nowhere else.
 * @param {ScreenContext} context
 */
export async function mount({ root, params: [given], signal }) {
  if (given !== undefined) keepDraft({ secret: secretIn(given) }, ADDRESS);
  await Promise.all(["ui/safety", "table/chat"].map(loadBundle));
  const { secret, wasRefused } = keptDraft() ?? {};
  const page = h("article", { class: "operator stack" }, h("h1", {}, t("operator.title")));
  setTitle(t("operator.title"));
  try {
    page.append(...(secret ? await dashboard(new Desk(secret), signal) : [signIn(wasRefused)]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = button(t("app.retry"), async () => navigated.emit());
    page.append(h("p", { class: "warning" }, explain(error.failure)), again);
  }
  root.append(page);
}

/** Whatever was pasted around it, and never a character that a header cannot hold. @param {string} text */
const secretIn = (text) => text.match(/[0-9a-f]{48}/)?.[0] ?? "wrong";

/** @param {object} draft */
function beginAgain(draft) {
  keepDraft(draft, ADDRESS);
  navigated.emit();
}

/** @param {boolean} wasRefused */
function signIn(wasRefused) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  return h(
    "div",
    { class: "card" },
    form(
      async () => beginAgain({ secret: secretIn(input.value) }),
      wasRefused && h("p", { class: "warning" }, t("refusal.bad_secret")),
      labelled(t("operator.secret"), input),
      note(t("operator.secret.how")),
      h("button", { class: "button primary" }, t("operator.enter")),
    ),
  );
}

/** @param {Desk} desk @param {AbortSignal} signal */
async function dashboard(desk, signal) {
  desk.refused.on(() => beginAgain({ wasRefused: true }), signal);
  const panel = h("div", { class: "stack" });
  const waiting = h("b", { class: "operator-badge" });
  const chosen = () => keptDraft()?.tab ?? "reports";
  /** @param {string} tab */
  const open = async (tab) => {
    const content = await TABS[tab](desk, signal);
    if (tab !== chosen() || signal.aborted) return;
    for (const one of tabs) one.setAttribute("aria-pressed", String(one.value === tab));
    fill(panel, ...content);
  };
  const tabs = Object.keys(TABS).map((tab) => {
    const onclick = () => {
      keep({ tab });
      attempt(open(tab));
    };
    const badge = tab === "reports" && waiting;
    return h("button", { class: "choice", value: tab, onclick }, t(`operator.tab.${tab}`), badge);
  });
  /** @param {number} count */
  const showWaiting = (count) => {
    if (signal.aborted) return;
    setText(waiting, count ? String(count) : "");
    setTitle(`${count ? `(${count}) ` : ""}${t("operator.title")}`);
    // An empty list would otherwise stay empty under a badge that says there is news.
    const isEmpty = chosen() === "reports" && panel.querySelector(".operator-empty");
    if (count && isEmpty && !keptDraft().dealt) attempt(open("reports"));
  };
  const figures = await counts(desk, showWaiting, signal);
  await open(chosen());
  const leave = button(t("operator.leave"), async () => beginAgain({}));
  return [...figures, h("nav", { class: "choices operator-tabs" }, ...tabs), panel, leave];
}
