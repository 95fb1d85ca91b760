import { hasString, loadBundle, loadLanguage, t } from "../base/i18n.js";
import { navigated } from "../base/navigation.js";
import { language } from "../base/preferences.js";
import { FRONT_GAME } from "../games/registry.js";
import { Refusal } from "../net/connection.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { errorPage } from "../ui/error-page.js";
import { toast } from "../ui/notices.js";
import { explain } from "../ui/refusals.js";
import { drawHeaderAndFooter } from "./header-footer.js";
import { ROUTES } from "./routes.js";

let leaving = new AbortController();

/** Show the screen that the address names. @returns {Promise<HTMLElement>} */
async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = location.pathname + location.hash;
  const route = ROUTES.find(({ pattern }) => pattern.test(address)) ?? ROUTES[0];
  const root = h("main", { tabindex: -1 });
  const [loading] = await Promise.allSettled([
    Promise.all([route.load(), loadBundle("base"), loadBundle(route.bundle), loadLanguage()]),
  ]);
  if (signal.aborted) return root;
  document.querySelector("main")?.replaceWith(root);
  document.body.dataset.screen = route.bundle.replace("screens/", "");
  try {
    if (loading.status === "rejected") throw loading.reason;
    drawHeaderAndFooter(signal);
    await loading.value[0].mount({
      root,
      params: route.pattern.exec(address)?.slice(1) ?? [],
      signal,
    });
  } catch (error) {
    if (!signal.aborted) fail(root, error);
  }
  return root;
}

/** @param {HTMLElement} root @param {unknown} error */
function fail(root, error) {
  if (error instanceof Refusal) {
    root.replaceChildren(errorPage(explain(error.failure)));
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
  const focused = document.activeElement?.id;
  await show();
  if (focused) document.getElementById(focused)?.focus();
});
connection.delays.on((failure) => {
  if (failure.reason !== "requests" && hasString("refusal.other")) toast(explain(failure));
});

// The first board needs these whichever page it is reached from, so start fetching them now.
Promise.allSettled(["table", `games/${FRONT_GAME}`].map(loadBundle));
show();
