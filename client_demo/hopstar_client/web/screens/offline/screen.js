/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { downloaded } from "../../base/preferences.js";
import { isIos } from "../../net/device.js";
import { copy, download, inspect, isLost, refresh, remove } from "../../net/offline/copy.js";
import { quiet, switchVersion } from "../../net/offline/versions.js";
import { confirmed } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** Never 0.0 while anything is left. @param {number} bytes */
const megabytes = (bytes) => (Math.ceil(bytes / 1e5) / 10).toFixed(1);
const isReady = () => downloaded.get() && copy.isWhole && copy.isInUse;
let isPreparing = false;
const isBegun = () => Boolean(copy.size && copy.size.left < copy.size.total);

/** @param {ScreenContext} context */
export function mount({ root, signal }) {
  setTitle(t("app.download"));
  root.append(
    h(
      "article",
      { class: "offline-page stack" },
      h("h1", {}, t("app.download")),
      h("p", {}, t("offline.about")),
      navigator.serviceWorker
        ? downloadCard(signal)
        : h("p", { class: "card" }, t(isSecureContext ? "offline.fault.storage" : "offline.https")),
      h(
        "ul",
        { class: "note offline-points" },
        needsHomeScreen() && h("li", {}, t("offline.point.iphone")),
        h("li", {}, t("offline.point.history")),
        h("li", {}, t("offline.point.network")),
      ),
    ),
  );
}

/** Safari clears a site that is not used for a week, and a Home Screen app has storage of its own. */
const needsHomeScreen = () => isIos() && !matchMedia("(display-mode: standalone)").matches;

/** @param {AbortSignal} signal */
function downloadCard(signal) {
  const status = h("h2", { "aria-live": "polite" });
  const bar = h("progress", { "aria-label": t("offline.fetching") });
  const detail = h("p", { class: "note" });
  const fault = h("p", { class: "warning", role: "alert" });
  const label = h("span");
  let act = () => {};
  // One button for every step, so that it keeps the focus.
  const main = h("button", { class: "button", onclick: () => act() }, icon("download"), label);
  const play = h("a", { class: "button", href: "/" }, t("offline.play"));
  const games = h("a", { class: "quiet", href: "/#/local" }, t("offline.games"));
  const discard = h("button", { class: "quiet", onclick: askToRemove }, t("offline.remove"));
  let isKept = true;
  /** With no network, the check on arrival fails too, and somebody with a copy need not know. */
  let hasActed = false;

  async function askToRemove() {
    const words = {
      title: t("offline.remove.title"),
      text: t("offline.remove.text"),
      yes: t("offline.remove.yes"),
      no: t("offline.remove.no"),
    };
    if (!(await confirmed(words))) return;
    hasActed = true;
    await remove();
  }

  const draw = () => {
    const { size, fetching } = copy;
    const step = nextStep();
    const isFetching = Boolean(fetching && size?.left);
    setText(status, statusText());
    status.dataset.ready = String(isReady());
    bar.hidden = !size || !(isFetching || (isBegun() && !isReady()));
    if (size) Object.assign(bar, { max: size.total, value: size.total - size.left });
    setText(detail, detailText(!bar.hidden, isKept));
    const isQuiet = copy.fault === "network" && isReady() && !hasActed;
    const room = megabytes(size?.stored ?? 0);
    setText(fault, copy.fault && !isQuiet ? t(`offline.fault.${copy.fault}`, { room }) : "");
    main.hidden = !step;
    main.classList.toggle("primary", !isFetching && !isReady());
    if (step) setText(label, step.label);
    if (step) act = step.act;
    play.hidden = !isReady();
    games.hidden = !isReady();
    play.classList.toggle("primary", !isPreparing);
    discard.hidden = isFetching || !(downloaded.get() || isBegun());
    if (isReady()) noteIfKept();
  };
  async function noteIfKept() {
    const was = isKept;
    isKept = Boolean(await navigator.storage?.persisted());
    if (isKept !== was) draw();
  }
  draw();
  copy.changed.on(draw, signal);
  downloaded.changed.on(() => inspect(), signal);
  addEventListener("online", refresh, { signal });
  refresh();
  return h(
    "section",
    { class: "card stack" },
    status,
    bar,
    detail,
    fault,
    main,
    play,
    games,
    discard,
  );
}

function statusText() {
  if (copy.fetching && copy.size?.left)
    return t(isReady() ? "offline.updating" : "offline.fetching");
  if (isReady()) return t("offline.ready");
  if (copy.isOffered === false) return t("offline.not_offered");
  if (!copy.size) return t(copy.fault ? "offline.absent" : "offline.checking");
  if (isLost()) return t("offline.lost");
  return t(isBegun() ? "offline.paused" : "offline.absent");
}

/** @param {boolean} hasBar @param {boolean} isKept Whether the browser has promised to keep the data. */
function detailText(hasBar, isKept) {
  if (!copy.size) return "";
  const { total, left, stored } = copy.size;
  if (hasBar)
    return t("offline.progress", { done: megabytes(total - left), all: megabytes(total) });
  if (isPreparing && isReady()) return t("offline.preparing");
  if (copy.hasUpdate) return t("offline.has_update");
  const room = t(isReady() ? "offline.takes" : "offline.needs", { room: megabytes(stored) });
  return isReady() && !isKept ? `${room} ${t("offline.may_be_removed")}` : room;
}

/** @returns {{label: string, act: () => void} | null} */
function nextStep() {
  const { size, fetching } = copy;
  if (fetching)
    return size?.left ? { label: t("offline.pause"), act: () => fetching.abort() } : null;
  if (copy.hasUpdate)
    return { label: t("offline.update"), act: () => quiet().then(() => switchVersion("now")) };
  if (copy.isOffered === false || (isReady() && !size?.left)) return null;
  if (!size) return copy.fault && { label: t("app.retry"), act: refresh };
  const key = isBegun() && !isLost() ? "offline.resume" : "offline.download";
  return { label: t(key, { size: megabytes(size.left) }), act: downloadAndPrepare };
}

async function downloadAndPrepare() {
  isPreparing = true;
  await download();
  // Without it a start is only slower, and the next visit tries again.
  if (isReady())
    await import("../../local/prepare.js").then(({ prepare }) => prepare()).catch(() => {});
  isPreparing = false;
  copy.changed.emit();
}
