import { hasString, loadBundle, loadLanguage, t } from "../base/i18n.js";
import { navigated, setTitle } from "../base/navigation.js";
import { downloaded, language, notified } from "../base/preferences.js";
import { FRONT_GAME } from "../games/registry.js";
import { access, accessChanged, accessKnown } from "../net/access.js";
import { Refusal } from "../net/connection.js";
import { readCode } from "../net/room.js";
import { connection, heldCard, LEAVE_LINE, playerChanged, restoring } from "../net/session.js";
import { reminder } from "../table/reminder.js";
import { inheritedRoom, sitAt } from "../table/sitting.js";
import { h } from "../ui/dom.js";
import { ignoreStrayTaps } from "../ui/double-tap.js";
import { errorPage } from "../ui/error-page.js";
import { toast } from "../ui/notices.js";
import { explain } from "../ui/refusals.js";
import { drawHeaderAndFooter } from "./header-footer.js";
import { notePlace } from "./place.js";
import { ROUTES } from "./routes.js";

// Before any room is watched. If it fails, the page works as in any other browser.
if (downloaded.get()) {
  await import("../local/start.js").then(({ start }) => start()).catch(console.error);
}

let leaving = new AbortController();

/** Show the screen that the address names. @returns {Promise<HTMLElement>} */
async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = location.pathname + location.hash;
  const route = ROUTES.find(({ pattern }) => pattern.test(address)) ?? ROUTES[0];
  const params = route.pattern.exec(address)?.slice(1) ?? [];
  const named = route.place ? readCode(params[0] ?? "") : null;
  const feed = route.place === "table" ? null : sitAt(keptRoom(route, named));
  const root = h("main", { tabindex: -1 });
  const [loading, translating] = await Promise.allSettled([
    Promise.all([route.load(), loadBundle(route.bundle), loadBundle("base")]),
    loadLanguage(),
    loadBundle("base"),
    feed && loadBundle("table"),
    restoring,
  ]);
  if (signal.aborted) return root;
  const denial = () => access().denied[route.needs ?? "play"];
  const reason = denial();
  accessChanged.on(() => denial() !== reason && show(), signal);
  document.querySelector("main")?.replaceWith(root);
  document.body.dataset.screen = route.bundle.replace("screens/", "");
  try {
    if (hasString("app.home")) drawHeaderAndFooter(named ?? feed?.code ?? null, signal);
    if (feed && hasString("reminder.back")) reminder(feed, signal, feed.code === named);
    if (loading.status === "rejected") throw loading.reason;
    if (translating.status === "rejected") toast(t("app.language_failed"));
    if (connection.local) await connection.local.awaitNetwork(root, route.bundle, named, signal);
    if (reason) root.append(deniedPage(reason));
    else await loading.value[0].mount({ root, params, signal });
  } catch (error) {
    if (!signal.aborted) fail(root, error);
  }
  if (downloaded.get()) loadUpdates().then((updates) => updates?.onScreen(root, signal));
  return root;
}

/** @type {Promise<typeof import("./offline.js") | null> | undefined} */
let updating;
/** One promise, so that calls reach the module in their order. */
const loadUpdates = () => (updating ??= import("./offline.js").catch(() => null));
downloaded.changed.on(() => loadUpdates().then((updates) => updates?.onDownloaded()));

/**
 * The room whose seat is kept on a screen other than a table.
 * @param {import("./routes.js").Route} route @param {string | null} named The room in its address.
 */
function keptRoom({ place }, named) {
  return place === "away" ? null : (inheritedRoom() ?? named);
}

/** @param {string} reason */
function deniedPage(reason) {
  setTitle();
  const why = explain({ code: "not_allowed", reason, message: "" });
  if (!access().denied.play) return errorPage(why);
  // The first page is closed too, but a player's data is still their own.
  const page = errorPage(why, h("p", { class: "note" }, t("app.banned")));
  page.lastChild?.replaceWith(h("a", { class: "button", href: "/#/devices" }, t("app.devices")));
  return page;
}

/** @param {HTMLElement} root @param {unknown} error */
function fail(root, error) {
  if (error instanceof Refusal) {
    const again = h("button", { class: "button primary", onclick: show }, t("app.retry"));
    const mayPass = error.failure.reason === "archive_down";
    root.replaceChildren(errorPage(explain(error.failure), ...(mayPass ? [again] : [])));
    return;
  }
  console.error(error);
  // A browser never fetches a module again after it has failed once, so only a reload helps.
  const retry = { class: "button primary", onclick: () => location.reload() };
  root.replaceChildren(
    hasString("app.load_failed")
      ? errorPage(t("app.load_failed"), h("button", retry, t("app.retry")))
      : h("p", { class: "error-page" }, h("button", retry, "Reload / 再読み込み")),
  );
}

navigated.on(async () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, 0);
  const root = await show();
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
});
language.changed.on(async () => {
  const restorePlace = notePlace();
  await show();
  restorePlace();
});
playerChanged.on(show);
connection.delays.on((failure) => {
  if (failure.reason !== "requests" && hasString("refusal.other")) toast(explain(failure));
});

let isListeningForCalls = false;
/** A tournament's players are taken to their table from any screen. */
async function listenForCalls() {
  await accessKnown;
  if (isListeningForCalls || !access().tournaments.length) return;
  isListeningForCalls = true;
  const calls = await import("../table/tournament/calls.js").catch(() => null);
  if (calls) calls.followCalls();
  else toast(t("table.load_failed"));
}
accessChanged.on(listenForCalls);
listenForCalls();

const followCard = () =>
  (access().card || heldCard.get().player) && import("../net/cards.js").catch(() => {});
accessChanged.on(followCard);
followCard();

// The first board needs these whichever page it is reached from, so start fetching them now.
Promise.allSettled(["table", `games/${FRONT_GAME}`].map(loadBundle));
// An invitation needs these too.
if (location.pathname !== "/") Promise.allSettled(["table/waiting", "table/chat"].map(loadBundle));
ignoreStrayTaps();
if (location.search === LEAVE_LINE)
  history.replaceState(history.state, "", location.pathname + location.hash);
const { news, ...state } = history.state ?? {};
if (news) history.replaceState(state, "");
show().then(() => news && toast(news));
// A subscription lapses, and is in one language, so it is renewed on every visit.
if (notified.get().on)
  import("../net/push.js").then(
    (push) => push.renewSubscription(),
    () => {},
  );
