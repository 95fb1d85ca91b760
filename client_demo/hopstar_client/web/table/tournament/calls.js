/** @import { Entered, Room } from "../../net/protocol.js" */
import { loadBundle, loadLanguage, t } from "../../base/i18n.js";
import { flagTitle, navigate, navigated } from "../../base/navigation.js";
import { language } from "../../base/preferences.js";
import { playTune } from "../../base/sound.js";
import { access, accessChanged, accessKnown } from "../../net/access.js";
import { readCode } from "../../net/room.js";
import { connection } from "../../net/session.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { inheritedRoom, sitAt } from "../sitting.js";
import { answer, answerTo } from "./answers.js";
import { winsTable } from "./tabs.js";

/** How long a result stays in view before the next table takes its place. */
const RESULT_MS = 4000;
/** On the wall, or in the middle of becoming another player. */
const UNDISTURBED = /^#\/(projector|card|link)\b/;

let pending = new AbortController();

/** Take the player to each table that a tournament calls them to, once. */
export async function followCalls() {
  await Promise.all([accessKnown, loadBundle("table/tournament")]);
  for (const change of [accessChanged, navigated, connection.changed]) change.on(consider);
  // A language that cannot be loaded is reported by the screen.
  language.changed.on(() => loadLanguage().then(consider, () => {}));
  document.addEventListener("visibilitychange", consider);
  consider();
}

function consider() {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  const here = readCode(location.pathname) ?? inheritedRoom();
  const calls = access().tournaments.filter(({ room }) => room && answerTo(room) !== "finished");
  if (here && calls.some(({ room }) => room === here)) return answer(here, "heard");
  const call = calls.find(({ room }) => !answerTo(room ?? "")) ?? calls[0];
  if (!call?.room || UNDISTURBED.test(location.hash)) return;
  if (answerTo(call.room)) showBar(call, signal);
  // Somebody who is not looking stays a no-show, who cannot hold up the round.
  else if (document.hidden) ring(call, signal);
  else if (connection.status === "online") summon(call, call.room, here, signal);
}

/**
 * @param {Entered} call @param {string} room
 * @param {string | null} here The room at which this tab sits. @param {AbortSignal} signal
 */
async function summon(call, room, here, signal) {
  const current = await roomAt(here, signal);
  const shownFor = connection.now() - (current?.ended_at ?? 0);
  if (shownFor < RESULT_MS) await new Promise((done) => setTimeout(done, RESULT_MS - shownFor));
  const isOurs = !signal.aborted && (await winsTable(room));
  if (signal.aborted) return;
  answer(room, "heard");
  if (isOurs) playTune("call");
  if (isOurs && !(current && keepsPeopleWaiting(current))) return navigate(`/r/${room}`);
  showBar(call, signal);
  if (isOurs) askToCome(call);
}

/** @param {string | null} code @param {AbortSignal} signal */
async function roomAt(code, signal) {
  const feed = code ? sitAt(code) : null;
  if (feed && !feed.room) {
    await new Promise((resolve) => {
      feed.events.on(resolve, signal);
      feed.closed.on(resolve, signal);
    });
  }
  return feed?.room;
}

/** Whether walking away would leave others in the middle of a live game. @param {Room} room */
function keepsPeopleWaiting({ status, settings, seats, last }) {
  const people = seats.filter(({ kind }, seat) => kind === "person" && !last.finished[seat]);
  const plays = people.some(({ player }) => player === connection.greeting?.player);
  return status === "playing" && settings.pace !== "slow" && plays && people.length > 1;
}

/** @param {Entered} call */
function askToCome({ room, title }) {
  openDialog(
    t("call.ready"),
    h("p", {}, t("call.busy", { title: title ?? t("call.untitled") })),
    h(
      "form",
      { class: "row", method: "dialog" },
      h("button", { class: "button" }, t("call.stay")),
      h("a", { class: "button primary", href: `/r/${room}` }, t("call.go")),
    ),
  );
}

/** @param {Entered} call @param {AbortSignal} signal */
function showBar({ room }, signal) {
  const bar = h(
    "aside",
    { class: "reminder calling tournament-call" },
    h("strong", { role: "status" }, t("call.ready")),
    h("a", { class: "button primary", href: `/r/${room}` }, t("call.go")),
  );
  document.querySelector("body > main")?.before(bar);
  signal.addEventListener("abort", () => bar.remove());
}

let rungFor = "";

/** @param {Entered} call @param {AbortSignal} signal */
function ring({ room }, signal) {
  if (room !== rungFor) playTune("call");
  rungFor = room ?? "";
  flagTitle(t("call.ready"));
  signal.addEventListener("abort", () => flagTitle(""));
}
