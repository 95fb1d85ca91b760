/** @import { Game } from "../../games/game.js" */
/** @import { Race } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { analysisLink } from "../../games/analysis-link.js";
import { planTable, savedChoices, startGame } from "../../games/choices.js";
import { drawPicture } from "../../games/preview.js";
import { access } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { dateText, streakOn } from "./calendar.js";
import { KINDS } from "./choosing.js";
import { stars, starsFor, streakMark, week } from "./marks.js";
import { progress, progressChanged, synchronise, today } from "./progress.js";
import { goalOf, gradeOf } from "./words.js";

/** @param {Game} game @param {AbortSignal} signal */
export function hubPage(game, signal) {
  const down = h("p", { class: "note", role: "status", hidden: true }, t("puzzles.unsaved"));
  synchronise().then((isUp) => down.toggleAttribute("hidden", isUp));
  setTitle(t("puzzles.title"));
  return h(
    "div",
    { class: "puzzles stack" },
    h("h1", {}, t("puzzles.title")),
    down,
    dailyCard(game, signal),
    practiceCard(signal),
    raceCard(game, signal),
  );
}

/** @param {Game} game @param {AbortSignal} signal */
function dailyCard(game, signal) {
  const card = h("section", { class: "card stack puzzles-daily" });
  const [picture, about] = [h("div", { class: "puzzles-picture" }), h("div")];
  let shownDate = "";
  /** @param {string} date */
  const describe = async (date) => {
    const { task } = await connection.request("puzzle", { date }, signal);
    fill(about, h("strong", {}, goalOf(task)), h("p", { class: "note" }, gradeOf(task)));
    fill(picture, (await drawPicture(game, task, signal)).view.element);
  };
  const draw = () => {
    const [date, known] = [today(), progress()];
    const done = known.days.find((day) => day.date === date);
    if (date !== shownDate) attempt(describe(date));
    shownDate = date;
    const link = { class: done ? "button" : "button primary", href: "/#/puzzles/daily" };
    const longest = t("puzzles.streak.longest", { count: known.longest_streak });
    fill(
      card,
      heading(t("puzzles.daily"), h("span", { class: "note" }, dateText(date))),
      h(
        "div",
        { class: "puzzles-today" },
        picture,
        about,
        h("a", link, done && stars(starsFor(done)), t(done ? "puzzles.result" : "puzzles.solve")),
      ),
      week(known, date),
      h(
        "p",
        { class: "puzzles-heading" },
        streakMark(streakOn(known, date)),
        known.longest_streak > 0 && h("span", { class: "note" }, longest),
      ),
    );
  };
  draw();
  progressChanged.on(draw, signal);
  // A phone that is picked up the next morning still has this page open.
  document.addEventListener("visibilitychange", () => document.hidden || synchronise().then(draw), {
    signal,
  });
  return card;
}

/** @param {AbortSignal} signal */
function practiceCard(signal) {
  const [score, waiting] = [h("p", { class: "puzzle-score" }), h("small")];
  const note = h("p", { class: "note" });
  const draw = () => {
    const { rating, solved, mistakes } = progress();
    fill(score, h("small", {}, t("puzzles.rating")), h("strong", {}, String(rating)));
    fill(note, t(solved ? "puzzles.practice.solved" : "puzzles.practice.note", { count: solved }));
    fill(waiting, mistakes > 0 && t("puzzles.mistake.waiting", { count: mistakes }));
  };
  draw();
  progressChanged.on(draw, signal);
  /** @param {string} kind */
  const tile = (kind) =>
    h(
      "a",
      { class: "button", href: `/#/puzzles/practice/${kind}` },
      t(`puzzles.${kind}`),
      kind === "mistake" && waiting,
    );
  return h(
    "section",
    { class: "card stack" },
    heading(t("puzzles.practice"), score),
    note,
    h(
      "a",
      { class: "button primary", href: "/#/puzzles/practice" },
      icon("play"),
      t("puzzles.practise"),
    ),
    h("div", { class: "puzzles-kinds" }, ...KINDS.map(tile)),
  );
}

/** @param {Game} game @param {AbortSignal} signal */
function raceCard(game, signal) {
  const rows = h("tbody");
  /** @param {Race} race @param {boolean} isKnown Whether the player's best is. */
  const row = ({ options, known, best, room }, isKnown) => {
    const name = game.nameRules(options);
    /** @param {string} href @param {number} count */
    const moves = (href, count) => h("a", { href }, t("puzzles.race.moves", { count }));
    const rules = { preset: options.preset };
    const start = () =>
      startGame(planTable(game, { ...savedChoices(game, "puzzle"), rules }), signal);
    const label = t("puzzles.race.start", { name });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, best ? moves(`/#/replay/${room}`, best) : isKnown ? "–" : "?"),
      h(
        "td",
        {},
        moves(analysisLink({ game: game.id, options, moves: known, at: 0 }), known.length),
      ),
      h(
        "td",
        {},
        !access().denied.create &&
          h(
            "button",
            { class: "button square", "aria-label": label, onclick: busyWith(start) },
            icon("play"),
          ),
      ),
    );
  };
  const load = async () => {
    const { races, has_bests } = await connection.request("races", {}, signal);
    fill(rows, ...races.map((race) => row(race, has_bests)));
  };
  attempt(load());
  const columns = ["mine", "known"].map((name) =>
    h("th", { scope: "col" }, t(`puzzles.race.${name}`)),
  );
  return h(
    "section",
    { class: "card stack" },
    heading(t("mode.puzzle")),
    h("p", { class: "note" }, t("mode.puzzle.note")),
    h(
      "table",
      { class: "puzzles-races" },
      h("thead", {}, h("tr", {}, h("td"), ...columns, h("td"))),
      rows,
    ),
  );
}

/** @param {string} title @param {HTMLElement} [beside] */
function heading(title, beside) {
  return h("div", { class: "puzzles-heading" }, h("h2", {}, title), beside);
}
