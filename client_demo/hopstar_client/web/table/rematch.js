/** @import { Room } from "../net/protocol.js" */
/** @import { Table } from "./table.js" */
import { t } from "../base/i18n.js";
import { navigate } from "../base/navigation.js";
import { playTune } from "../base/sound.js";
import { Feed } from "../net/feed.js";
import { connection } from "../net/session.js";
import { fill, h } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { busyWith } from "../ui/refusals.js";
import { followResult, nextRank, nextRankButton } from "./next-rank.js";
import { showAboveDialogs } from "./question.js";

// Long enough for a spectator to read the result.
const FOLLOW_MS = 3000;

/** The next game at this table: players are asked, and spectators follow. @param {Table} table */
export function rematch(table) {
  const box = h("div", { class: "rematch row" });
  // This is fetched late, and still comes first among the buttons.
  const { ending } = table.slots;
  ending.insertBefore(box, ending.querySelector(":scope > .button"));
  showAboveDialogs(table, box);
  followResult(table);
  const wasOpen = Boolean(table.room.rematch);
  let isGoing = false;
  let shown = "";

  const go = busyWith(async () => {
    isGoing = true;
    try {
      const { room } = await table.request("rematch");
      if (!table.signal.aborted) navigate(`/r/${room}`);
    } finally {
      isGoing = false;
      table.redraw();
    }
  });

  table.render(() => {
    const code = table.room.rematch;
    if (!table.isOver || isGoing) return;
    if (code && !table.rematch) {
      table.rematch = watchNext(table, code, () => isGoing);
      if (!wasOpen && !table.hasSeat) follow(table, code);
    }
    const next = table.rematch?.room ?? null;
    const state = stateOf(table, next);
    const words = state === "asked" && next ? invitation(table, next) : "";
    const rank = state === "possible" ? nextRank(table) : "";
    if (state + words + rank === shown) return;
    shown = state + words + rank;
    if (rank) {
      const again = h("button", { class: "button", onclick: go }, t("rematch.again"));
      return fill(box, again, nextRankButton(table, rank));
    }
    fill(box, words && h("p", {}, words), ...choices(table, state, go));
    if (state !== "asked") return;
    table.resultWanted.emit();
    announce(words);
    playTune("call");
  });
}

/** @param {Table} table @param {string} code @param {() => boolean} isGoing */
function watchNext(table, code, isGoing) {
  const next = new Feed(connection, code, table.signal);
  next.notices.on(() => table.redraw(), table.signal);
  next.events.on(() => {
    table.redraw();
    // Watching from here counts as being there, so whoever asked and came back must not miss it.
    const { room, previous } = next;
    if (room?.status !== "playing" || isGoing()) return;
    const mine = room.seats.find((_, seat) => table.isMine(seat, room));
    if (mine && (previous?.status === "waiting" || mine.late)) navigate(`/r/${code}`);
  }, table.signal);
  return next;
}

/** @param {Table} table @param {Room | null} next */
function stateOf(table, next) {
  if (table.room.settings.tournament || table.isClosed) return "none";
  if (!table.room.rematch) return table.hasSeat ? "possible" : "none";
  if (!next) return "none";
  const mine = next.seats.find((_, seat) => table.isMine(seat, next));
  if (!mine) return "watch";
  return mine.kind === "open" ? "asked" : "seated";
}

/** @param {Table} table @param {Room} next */
function invitation(table, next) {
  // The players may change sides, and one with no name is known by the colour just played.
  const asker = next.seats.find(({ kind }) => kind === "person")?.player;
  const seat = table.room.seats.findIndex(({ player }) => asker && player === asker);
  return seat < 0 ? t("rematch.kept") : t("rematch.asked", { name: table.nameOf(seat) });
}

/**
 * @param {Table} table @param {ReturnType<typeof stateOf>} state
 * @param {(event: Event) => unknown} go
 */
function choices(table, state, go) {
  const room = table.room.rematch;
  /** @param {string} label */
  const accept = (label) => h("button", { class: "button primary", onclick: go }, label);
  if (state === "none") return [];
  if (state === "possible") return [accept(t(table.hasCompany ? "rematch.ask" : "rematch.again"))];
  if (state === "asked") {
    const onclick = busyWith(() => connection.request("leave", { room }));
    return [
      h("button", { class: "button", onclick }, t("offer.decline")),
      accept(t("offer.accept")),
    ];
  }
  const label = t(state === "seated" ? "rematch.go" : "rematch.watch");
  return [h("a", { class: "button", href: `/r/${room}` }, label)];
}

/** @param {Table} table @param {string} code */
function follow(table, code) {
  toast(t("rematch.following"));
  const timer = setTimeout(() => navigate(`/r/${code}`), FOLLOW_MS);
  table.signal.addEventListener("abort", () => clearTimeout(timer));
}
