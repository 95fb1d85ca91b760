/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Standing } from "../../net/protocol.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { connection, shareable } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { qrCode } from "../../ui/qr.js";
import { BOARDS_ON_A_PAGE, pageOf } from "./fitting.js";
import { picture } from "./icons.js";
import { podium } from "./podium.js";
import { openTournament } from "./tournament.js";
import { wall } from "./wall.js";
import { describeTerms, listOf, outlook, rankOf, stage } from "./words.js";

const PAGE_MS = 15_000;
const ANNOUNCEMENT_MS = 180_000;
const ROWS_ON_A_PAGE = 20;
/** More would leave the leaders out of sight for minutes. */
const MOST_ROWS = 60;
const NAMES_ON_A_PAGE = 48;

/** @param {ScreenContext} context */
export async function mount(context) {
  const tournament = await openTournament(context);
  if (!tournament) return;
  setTitle(`${t("tournament.tool.projector")} · ${tournament.title}`);
  keepAwake(tournament.signal);
  const turn = turnPages(tournament);
  const boards = () => pageOf(tablesToShow(tournament), BOARDS_ON_A_PAGE, turn());

  const screen = h(
    "div",
    { class: "projector" },
    heading(tournament, boards),
    gathering(tournament, turn),
    wall(tournament, () => boards().shown),
    tournament.part(h("div", { class: "projector-podium" }), () => [podium(tournament)]),
    ranking(tournament, turn),
    tournament.part(h("p", { class: "projector-pause" }), () =>
      tournament.view.paused ? [picture("pause"), t("tournament.stage.paused")] : [],
    ),
    announcement(tournament),
  );
  tournament.render(() => {
    screen.dataset.status = tournament.view.status;
  });
  context.root.replaceChildren(screen);
}

/** @param {Tournament} tournament */
function tablesToShow({ view, isArena, tablesInPlay }) {
  if (view.status !== "playing") return [];
  if (!isArena) return view.tables;
  // An arena's results stay until new games need their places, so that the grid seldom changes.
  const places = Math.ceil(
    view.standings.filter(({ here }) => here).length / view.terms.table_size,
  );
  const over = [...(view.results ?? [])].sort((a, b) => b.number - a.number);
  const kept = over.slice(0, Math.max(0, places - tablesInPlay.length));
  return [...tablesInPlay, ...kept].sort((a, b) => a.number - b.number);
}

/** Turn every list's page by the clock, or by the arrow keys. @param {Tournament} tournament */
function turnPages(tournament) {
  const { signal } = tournament;
  let turn = 0;
  let timer = 0;
  /** @param {number} by */
  const advance = (by) => {
    turn += by;
    clearTimeout(timer);
    timer = setTimeout(() => advance(1), PAGE_MS);
    tournament.redraw();
  };
  /** @type {Record<string, number>} A presenter's remote sends the page keys. */
  const keys = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
  addEventListener("keydown", ({ key }) => keys[key] && advance(keys[key]), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  advance(0);
  return () => turn;
}

/** A browser drops the lock whenever the page is hidden. @param {AbortSignal} signal */
function keepAwake(signal) {
  const lock = async () => {
    // There is none over plain HTTP, and a low battery may refuse it.
    const held = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) held?.release();
    else signal.addEventListener("abort", () => held?.release());
  };
  document.addEventListener("visibilitychange", () => document.hidden || lock(), { signal });
  lock();
}

/** @param {Tournament} tournament @param {() => {page: number, pages: number}} boards */
function heading(tournament, boards) {
  const { signal, code, title } = tournament;
  const leaveFullScreen = () => document.fullscreenElement && document.exitFullscreen();
  signal.addEventListener("abort", leaveFullScreen);
  const full = {
    class: "quiet",
    onclick: () => leaveFullScreen() || document.documentElement.requestFullscreen(),
  };
  /** @param {string} key */
  const label = (key) => ({ title: t(key), "aria-label": t(key) });
  const back = { class: "quiet", href: `/#/tournament/${code}`, ...label("projector.back") };
  return h(
    "header",
    {},
    h("h1", {}, title),
    tournament.ticking(h("strong", { class: "tournament-stage" }), () => stage(tournament)),
    tournament.ticking(h("p"), () => outlook(tournament)),
    tournament.part(h("span", { class: "projector-page" }), () => {
      const { page, pages } = boards();
      return [pages > 1 && `${page} / ${pages}`];
    }),
    document.fullscreenEnabled &&
      h("button", { ...full, ...label("projector.full") }, picture("expand")),
    h("a", back, picture("close")),
  );
}

/** Before the start: the way in, and who has come. @param {Tournament} tournament @param {() => number} turn */
function gathering(tournament, turn) {
  const { view, game, link, code, signal } = tournament;
  if (view.status !== "waiting") return null;
  const { url, isReachable } = shareable(link);
  const typed = shareable(`/#/tournament/${code}`).url.replace(/^https?:\/\//, "");
  const way = h(
    "div",
    { class: "projector-way" },
    view.club ? picture("trophy") : qrCode(url, signal),
    h("h2", {}, t(view.club ? "projector.club" : "projector.scan")),
    !view.club && h("p", { class: "projector-address", translate: "no" }, typed),
    !view.club && !isReachable && h("p", { class: "warning" }, t("projector.local")),
    h("p", { class: "tournament-terms" }, describeTerms(game, view.terms)),
  );
  const names = tournament.part(h("ul", { class: "projector-names" }), () => {
    const { shown, size } = pageOf(tournament.entrants, NAMES_ON_A_PAGE, turn());
    return shown.map(({ player, here }) =>
      h(
        "li",
        { "data-here": here, "data-crowded": size > NAMES_ON_A_PAGE / 3 },
        h("bdi", {}, tournament.nameOf(player)),
      ),
    );
  });
  return h("div", { class: "projector-gathering" }, way, names);
}

/** @param {Tournament} tournament @param {() => number} turn */
function ranking(tournament, turn) {
  /** @param {Standing} standing */
  const row = (standing) =>
    h(
      "li",
      {},
      h(
        "span",
        { "data-rank": standing.points > 0 && standing.rank },
        rankOf(tournament, standing),
      ),
      h("bdi", {}, tournament.nameOf(standing.player)),
      h("strong", {}, String(standing.points)),
    );
  const side = h("aside", { class: "projector-ranking" });
  return tournament.part(side, () => {
    const { status, standings, byes } = tournament.view;
    if (status === "waiting") return [];
    const { shown, size } = pageOf(standings.slice(0, MOST_ROWS), ROWS_ON_A_PAGE, turn());
    side.style.setProperty("--rows", String(size));
    const names = status === "playing" && listOf(byes.map((one) => tournament.nameOf(one)));
    return [
      h("h2", {}, t("tournament.standings"), h("small", {}, t("tournament.column.points"))),
      h("ol", {}, ...shown.map(row)),
      names && h("p", {}, t("tournament.byes", { names })),
    ];
  });
}

/** It gives its room back to the boards after a while, unless they are paused. @param {Tournament} tournament */
function announcement(tournament) {
  return tournament.part(h("p", { class: "tournament-announcement", role: "status" }), () => {
    const { announcement: said, paused, status } = tournament.view;
    if (!said || status === "ended") return [];
    if (!paused && connection.now() - said.at > ANNOUNCEMENT_MS) return [];
    return [picture("megaphone"), h("bdi", {}, said.text)];
  });
}
