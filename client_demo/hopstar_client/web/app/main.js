import { hasString, loadArea, loadLanguage, t } from "../base/areas.js";
import { navigated } from "../base/navigation.js";
import { language } from "../base/preferences.js";
import { FRONT_GAME } from "../games/registry.js";
import { Refusal } from "../net/connection.js";
import { connection } from "../net/session.js";
import { deadEnd } from "../ui/dead-end.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { explain } from "../ui/refusals.js";
import { drawChrome } from "./chrome.js";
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
    Promise.all([route.load(), loadArea("base"), loadArea(route.area), loadLanguage()]),
  ]);
  if (signal.aborted) return root;
  document.querySelector("main")?.replaceWith(root);
  document.body.dataset.screen = route.area.replace("screens/", "");
  try {
    if (loading.status === "rejected") throw loading.reason;
    drawChrome(signal);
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
    root.replaceChildren(deadEnd(explain(error.failure)));
    return;
  }
  console.error(error);
  // A browser never fetches a module again after it has failed once, so only a reload helps.
  const retry = { class: "button primary", onclick: () => location.reload() };
  root.replaceChildren(
    hasString("app.load_failed")
      ? deadEnd(t("app.load_failed"), h("button", retry, t("app.retry")))
      : h("p", { class: "dead-end" }, h("button", retry, "Reload / 再読み込み")),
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

// The first board needs these whichever page it is reached from, so they don't wait their turn.
Promise.allSettled(["table", `games/${FRONT_GAME}`].map(loadArea));
show();
