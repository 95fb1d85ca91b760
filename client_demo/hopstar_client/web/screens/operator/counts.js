/** @import { Desk } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { fill, h } from "../../ui/dom.js";

const COUNTED = ["connections", "rooms", "public", "games", "clubs", "tournaments"];
const REFRESH_MS = 5000;

/**
 * The whole server's numbers, kept fresh while the page is in view.
 * @param {Desk} desk @param {(count: number) => void} onOpenReports @param {AbortSignal} signal
 */
export async function counts(desk, onOpenReports, signal) {
  const figures = h("dl", { class: "card operator-counts" });
  const stale = h("p", { class: "warning", role: "status", hidden: true }, t("operator.stale"));
  const draw = async () => {
    const found = await desk.ask("counts", { since: new Date().setHours(0, 0, 0, 0) });
    const figure = (/** @type {string} */ name) =>
      h(
        "div",
        {},
        h("dt", {}, t(`operator.count.${name}`)),
        h("dd", {}, found[name].toLocaleString()),
      );
    fill(figures, ...COUNTED.map(figure));
    stale.hidden = true;
    onOpenReports(found.reports);
  };
  const refresh = async () => {
    if (document.hidden) return;
    await draw().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      stale.hidden = false;
    });
  };
  await draw();
  signal.throwIfAborted();
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  desk.changed.on(refresh, signal);
  return [figures, stale];
}
