/** @import { GameList } from "./list.js" */
import { forgetGame } from "../../base/bookmarks.js";
import { loadBundle, t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { isForGood } from "../../net/feed.js";
import { currentGames, gamesChanged, isListed, refreshGames } from "../../net/my-games.js";
import { isLocal } from "../../net/room.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { attempt } from "../../ui/refusals.js";

/** The archive trails a table by up to 2 s, so the second look comes soon. */
const SOON_MS = 2500;
const REFRESH_MS = 20_000;
const MAX_FAILURES = 5;

/**
 * The player's current games. Those already known are drawn before it returns, so that nothing
 * moves afterwards. A newcomer has none, and fetches none of the code that draws them.
 * @param {AbortSignal} signal
 */
export async function continueList(signal) {
  const note = h("p", { class: "note", role: "status" });
  const heading = h("h2", {}, t("home.continue"));
  const section = h("section", { class: "continue", hidden: true }, heading, note);
  /** @type {GameList | undefined} */
  let list;
  let trouble = "";

  const draw = async () => {
    if (!list && currentGames().length) {
      const [{ GameList }] = await Promise.all([import("./list.js"), loadBundle("games/summary")]);
      list ??= new GameList(signal);
      heading.after(list.element);
    }
    const entries = currentGames();
    list?.show(entries, Boolean(trouble));
    section.hidden = entries.length === 0;
    const why = trouble === "no_archive" ? "home.only_here" : "home.stale";
    setText(note, trouble && trouble !== "needs_network" ? t(why) : "");
  };
  const redraw = () => draw().catch(() => {});

  await redraw();
  gamesChanged.on(redraw, signal);
  keepFresh(signal, (reason) => {
    trouble = reason;
    redraw();
  });
  return section;
}

/**
 * Ask for the list now, whenever the page comes back, and from time to time while it is in view.
 * @param {AbortSignal} signal @param {(trouble: string) => void} report
 */
function keepFresh(signal, report) {
  /** @type {number | undefined} */
  let timer;
  let [looks, failures] = [0, 0];
  let isLooking = false;
  /** @type {Set<string>} */
  const checked = new Set();

  const look = async () => {
    if (isLooking) return;
    clearTimeout(timer);
    isLooking = true;
    let trouble = "";
    try {
      await refreshGames(signal);
      failures = 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = error.failure.reason ?? error.failure.code;
      failures = trouble === "no_archive" ? MAX_FAILURES : failures + 1;
    } finally {
      isLooking = false;
    }
    report(trouble);
    if (failures < MAX_FAILURES) timer = setTimeout(again, looks++ ? REFRESH_MS : SOON_MS);
    for (const { room } of currentGames()) {
      if (isListed(room) || isLocal(room) || checked.has(room)) continue;
      checked.add(room);
      await dropIfEnded(room, signal);
    }
  };
  const again = () => document.hidden || attempt(look());

  document.addEventListener("visibilitychange", again, { signal });
  connection.changed.on(() => connection.status === "online" && again(), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  attempt(look());
}

/**
 * A bookmark that the server does not list may be of a game that has ended or expired. Watching
 * would tell the others that this player is back, so the test is whether there is a move to make.
 * @param {string} room @param {AbortSignal} signal
 */
async function dropIfEnded(room, signal) {
  try {
    const { ply, moves } = await connection.request("legal", { room }, signal);
    if (ply > 0 && moves.length === 0) forgetGame(room);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isForGood(error.failure)) forgetGame(room);
  }
}
