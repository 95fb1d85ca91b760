/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Game } from "../../games/game.js" */
/** @import { IconName } from "../../ui/icons.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { planTable, savedChoices, startGame } from "../../games/choices.js";
import { drawPicture } from "../../games/preview.js";
import { FRONT_GAME, loadGame } from "../../games/registry.js";
import { access, accessChanged, accessKnown } from "../../net/access.js";
import { me, standings } from "../../net/my-games.js";
import { connection } from "../../net/session.js";
import { codeForm } from "../../ui/code-form.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { levelName } from "../../ui/names.js";
import { attempt, busyWith, explain } from "../../ui/refusals.js";
import { belongingRows } from "./belonging.js";
import { continueList } from "./continue.js";
import { suggestion } from "./suggestion.js";

const SHOWCASE_PAUSE_MS = 700;
const FIRST_WORD_MS = 400;

/** @param {ScreenContext} context */
export async function mount({ root, signal }) {
  const [game, games] = await Promise.all([
    loadGame(FRONT_GAME),
    continueList(signal),
    firstWord(),
  ]);
  if (signal.aborted) return;
  const board = h("div", { class: "home-board" });
  const [above, below] = [h("div", { class: "home-part" }), h("div", { class: "home-part" })];
  const page = h(
    "div",
    { class: "home" },
    h(
      "div",
      { class: "home-title" },
      h("h1", {}, t(`${game.id}.name`)),
      h("p", {}, t(`${game.id}.tagline`)),
    ),
    board,
    h("div", { class: "home-ways" }, above, games, suggestion(signal), below, codeForm()),
  );
  const isResuming = !games.hidden;
  const draw = () => {
    const { card } = access();
    page.classList.toggle("resuming", isResuming || Boolean(card));
    fill(above, ...(card ? belongingRows() : []), ...mainWays(game, signal));
    fill(below, ...(card ? [] : belongingRows()), ...otherWays(game), quietLinks());
  };
  draw();
  accessChanged.on(draw, signal);
  connection.local?.changed.on(draw, signal);
  standings.changed.on(draw, signal);
  // The last standing known serves while the archive is down.
  followResults(game, signal).catch(() => {});
  setTitle(t(`${game.id}.name`));
  root.append(page);
  attempt(showcase(game, board, signal));
}

/** A newcomer fetches none of the code for this. @param {Game} game @param {AbortSignal} signal */
async function followResults(game, signal) {
  const page = await connection.request("games", { game: game.id, status: "ended" }, signal);
  if (!page.games.length) return;
  await (await import("../../games/strength/progress.js")).catchUp(game, signal, page);
}

/** On a first visit nothing is known of what is allowed, so the server has a moment to say. */
function firstWord() {
  return (
    me() || Promise.race([accessKnown, new Promise((done) => setTimeout(done, FIRST_WORD_MS))])
  );
}

/** @param {Game} game @param {AbortSignal} signal */
function mainWays(game, signal) {
  const { create: reason, lobby } = access().denied;
  if (reason) {
    const why = explain({ code: "not_allowed", reason, message: "" });
    return [h("p", { class: "home-closed card" }, icon("lock"), why)];
  }
  const note = t(lobby === "sheltered" ? "mode.club.note" : "mode.friends.note");
  const friends = { class: "way", href: `/#/new/${game.id}/friends` };
  return [
    quickStart(game, signal),
    connection.local?.offlineRow() ??
      h("a", friends, ...tileLabel("friends", t("mode.friends"), note)),
  ];
}

/** @param {Game} game */
function otherWays(game) {
  const setup = `/#/new/${game.id}`;
  const help = h("a", { class: "way", href: "/#/help" }, ...tileLabel("book", t("app.help")));
  if (access().denied.create) return [help];
  return [
    practice(game),
    h(
      "div",
      { class: "home-tiles" },
      h("a", { class: "way", href: `${setup}/device` }, ...tileLabel("device", t("mode.device"))),
      h("a", { class: "way", href: `${setup}/puzzle` }, ...tileLabel("flag", t("mode.puzzle"))),
      help,
    ),
    h(
      "a",
      { class: "way home-games", href: "/#/games" },
      ...tileLabel("grid", t("home.games"), t("home.games.note")),
      icon("next"),
    ),
  ];
}

/** The reasons to come back, in one row. @param {Game} game */
function practice({ id }) {
  const { own, provisional } = standings.get()[id] ?? {};
  const known = provisional ? "home.rank.provisional" : "home.rank.known";
  const rank = t(own ? known : "home.rank", { rank: levelName(own) });
  return h(
    "div",
    { class: "home-practice" },
    h("a", { class: "quiet", href: "/#/puzzles/daily" }, icon("puzzle"), t("home.daily")),
    h("a", { class: "quiet", href: "/#/ratings" }, icon("chart"), rank),
  );
}

function quietLinks() {
  const { denied } = access();
  /** @param {string} page @param {IconName} picture @param {string} label */
  const link = (page, picture, label) =>
    !denied[page] && h("a", { class: "quiet", href: `/#/${page}` }, icon(picture), label);
  return h(
    "nav",
    { class: "home-more", "aria-label": t("home.more") },
    link("match", "bolt", t("home.match")),
    link("lobby", "globe", t("home.lobby")),
    link("clubs", "trophy", t("home.clubs")),
    link("record", "file", t("home.record")),
    link("history", "chart", t("app.history")),
    link("devices", "key", t("app.devices")),
  );
}

/** @param {IconName} picture @param {string} title @param {string} [note] */
function tileLabel(picture, title, note) {
  return [icon(picture), h("span", {}, h("strong", {}, title), note && h("small", {}, note))];
}

/** One tap starts the game that it names. @param {Game} game @param {AbortSignal} signal */
function quickStart(game, signal) {
  const saved = savedChoices(game, "cpu");
  const choices = connection.local?.fit(saved) ?? saved;
  const plan = planTable(game, choices);
  const note = [
    levelName(choices.level),
    t("app.players", { count: choices.players }),
    game.nameRules(plan.options),
    ...(plan.clock ? [t("home.timed")] : []),
    ...(plan.rated ? [t("home.rated")] : []),
  ].join(" · ");
  const onclick = busyWith(() => startGame(plan, signal));
  return h(
    "div",
    { class: "home-quick" },
    h("button", { class: "way primary", onclick }, ...tileLabel("play", t("mode.cpu"), note)),
    h(
      "a",
      { class: "way", href: `/#/new/${game.id}/cpu` },
      ...tileLabel("sliders", t("home.change")),
    ),
  );
}

/** @param {Game} game @param {HTMLElement} box @param {AbortSignal} signal */
async function showcase(game, box, signal) {
  if (!game.showcase) return;
  const { view, frames } = await drawPicture(game, game.showcase, signal);
  box.append(view.element);
  for (const frame of frames.slice(1)) {
    await new Promise((resolve) => setTimeout(resolve, SHOWCASE_PAUSE_MS));
    if (signal.aborted) return;
    await view.animate({ move: frame.move ?? "", path: frame.path ?? [] }, 0.8);
    view.show(frame);
  }
}
