/** @import { GameData } from "../../net/protocol.js" */
/** @import { Page } from "./screen.js" */
import { t } from "../../base/i18n.js";
import { access } from "../../net/access.js";
import { Refusal } from "../../net/connection.js";
import { forgetProfile } from "../../net/forgetting.js";
import { connection, playerName } from "../../net/session.js";
import { openDialog } from "../../ui/dialog.js";
import { h, setText } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { busyWith, explain } from "../../ui/refusals.js";
import { action, card } from "./parts.js";

// Safari reads the file only once the person has agreed to the download.
const FILE_LIFE_MS = 300_000;

/** @param {Page} page */
export function dataCard({ signal }) {
  const progress = h("p", { class: "note", role: "status" });
  return card(
    t("data.title"),
    t("data.how"),
    action("download", t("data.download"), () => download(progress, signal)),
    progress,
    access().card
      ? h("p", { class: "note" }, t("data.carded"))
      : action("close", t("data.erase"), () => confirmErasing(signal), "erase"),
  );
}

/** @param {HTMLElement} progress @param {AbortSignal} signal */
async function download(progress, signal) {
  const { type: _type, id: _id, ...account } = await connection.request("account", {}, signal);
  /** @type {object | undefined} What the first page has besides its games. */
  let besides;
  /** @type {GameData[]} */
  const games = [];
  /** @type {string | null} */
  let before = null;
  try {
    do {
      /** @type {import("../../net/protocol.js").TakeoutOk} */
      const page = await connection.request("takeout", { before }, signal);
      const { type: _type, id: _id, games: some, next, ...rest } = page;
      games.push(...some);
      besides ??= rest;
      before = next;
      setText(progress, t("data.collecting", { count: games.length }));
    } while (before);
  } finally {
    setText(progress, "");
  }
  const at = new Date(connection.now()).toISOString();
  const all = {
    saved_at: at,
    player: connection.greeting?.player,
    name: playerName.get(),
    account,
    clubs: access().clubs,
    ...besides,
    games,
  };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(all, null, 2)], { type: "application/json" }),
  );
  h("a", { href, download: `hopstar-${at.slice(0, 10)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE_MS);
  setText(progress, t("data.saved", { count: games.length }));
}

/** What becomes of each club that this player alone organises. @param {AbortSignal} signal */
async function clubWarnings(signal) {
  const organised = access().clubs.filter(({ organiser }) => organiser);
  const pages = await Promise.all(
    organised.map(({ club }) => connection.request("club", { club }, signal)),
  );
  return pages.flatMap(({ view: { title, members, office } }) => {
    const others = members.filter(({ player }) => player !== connection.greeting?.player);
    if (others.some(({ organiser }) => organiser)) return [];
    const club = legible(title);
    if (others.some(({ carded }) => carded) || office?.removed.length)
      return t("data.erase.cards", { club });
    return others.length
      ? t("data.erase.heir", { club, name: legible(others[0].name) })
      : t("data.erase.club", { club });
  });
}

/** @param {AbortSignal} signal */
async function confirmErasing(signal) {
  const warnings = await clubWarnings(signal);
  const player = connection.greeting?.player;
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  const erase = async () => {
    try {
      await connection.request("erase", { player });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A repeat is refused if the first try worked and its answer was lost.
      if (connection.greeting?.player === player) {
        problem.hidden = false;
        return setText(problem, explain(error.failure));
      }
    }
    await forgetProfile(t("data.erase.done"));
  };
  const yes = h(
    "button",
    { class: "button danger", disabled: true, onclick: busyWith(erase) },
    t("data.erase.yes"),
  );
  const no = h("button", { class: "button", onclick: () => dialog.close() }, t("app.cancel"));
  /** @type {HTMLInputElement} */
  const sure = h("input", {
    type: "checkbox",
    onchange: () => yes.toggleAttribute("disabled", !sure.checked),
  });
  const points = [t("data.erase.gone"), t("data.erase.games"), t("data.erase.others")];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("data.erase.sure"),
    ...warnings.map((warning) => h("p", { class: "warning" }, warning)),
    h("ul", { class: "points" }, ...points.map((point) => h("li", {}, point))),
    h("label", { class: "erase-check" }, sure, t("data.erase.check")),
    problem,
    h("div", { class: "row" }, no, yes),
  );
}
