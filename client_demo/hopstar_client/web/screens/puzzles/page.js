/** @import { Game, Prompt } from "../../games/game.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Sitting } from "./choosing.js" */
import { t } from "../../base/i18n.js";
import { navigate, setTitle } from "../../base/navigation.js";
import { analysisLink } from "../../games/analysis-link.js";
import { preview } from "../../games/preview.js";
import { promptBar } from "../../games/prompt.js";
import { throwConfetti } from "../../table/result.js";
import { COLORS, seatMark } from "../../ui/colors.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith } from "../../ui/refusals.js";
import { sideOf } from "./board.js";
import { streakOn } from "./calendar.js";
import { stars, starsFor, streakMark } from "./marks.js";
import { progress, progressChanged, synchronise, today } from "./progress.js";
import { offerToShare } from "./share.js";
import { Solver } from "./solver.js";
import { adviceOf, epilogue, goalOf, gradeOf, kindOf, titleOf } from "./words.js";

/** @param {Game} game @param {Sitting} sitting @param {AbortSignal} signal */
export async function solvingPage(game, sitting, signal) {
  const { task, date } = sitting;
  const [start, board] = await Promise.all([
    preview(game.id, task, signal),
    game.loadPuzzleBoard?.(),
  ]);
  if (!board) throw new Error(`${game.id} has no puzzles`);
  const solver = new Solver({ game, board }, sitting, start, signal);
  const parts = [
    top(sitting, solver),
    goal(game, sitting, solver),
    status(game, sitting, solver),
    actions(game, sitting, solver),
  ];
  const draw = () => {
    for (const part of parts) part.draw();
  };
  await solver.resume();
  solver.changed.on(draw, signal);
  progressChanged.on(draw, signal);
  solver.solved.on(() => throwConfetti(solver.board.element), signal);
  draw();
  setTitle(titleOf(sitting));
  synchronise().then(() => {
    const day = progress().days.find((one) => one.date === date);
    const isOpen = solver.phase === "solving" && solver.attempt.outcome !== "solved";
    if (day && isOpen && !signal.aborted) solver.solvedElsewhere(day);
  });
  const [first, second, ...below] = parts.map(({ element }) => element);
  const attributes = { class: "puzzle", "data-puzzle": task.puzzle };
  return h("div", attributes, first, second, solver.board.element, ...below);
}

/** The way back, and the streak or the rating. @param {Sitting} sitting @param {Solver} solver */
function top(sitting, solver) {
  const score = h("p", { class: "puzzle-score" });
  const back = { class: "quiet", href: "/#/puzzles", "aria-label": t("puzzles.all") };
  const title = h("h1", {}, titleOf(sitting));
  return {
    element: h("div", { class: "puzzle-top" }, h("a", back, icon("previous")), title, score),
    draw() {
      if (sitting.date) return fill(score, streakMark(streakOn(progress(), today())));
      const { change = 0 } = solver.attempt;
      fill(
        score,
        h("small", {}, t("puzzles.rating")),
        h("strong", {}, String(progress().rating)),
        change > 0 && h("span", { class: "gain" }, `+${change}`),
        change < 0 && h("span", {}, `−${-change}`),
      );
    },
  };
}

/** @param {Game} game @param {Sitting} sitting @param {Solver} solver */
function goal(game, { task }, solver) {
  const count = task.kind === "finish" && task.par > 1 ? task.par : 0;
  const steps = Array.from({ length: count }, () => h("i"));
  const about = `${gradeOf(task)} · ${game.nameRules(solver.start.options)}`;
  return {
    element: h(
      "div",
      { class: "puzzle-goal" },
      seatMark(COLORS[0]),
      h("div", {}, h("h2", {}, goalOf(task)), h("p", { class: "note" }, about)),
      h("span", { class: "puzzle-steps", "aria-hidden": "true" }, ...steps),
    ),
    draw() {
      for (const [made, step] of steps.entries()) {
        step.classList.toggle("made", made < solver.moves.length);
      }
    },
  };
}

/**
 * What has just happened, and what to do next.
 * @param {Game} game @param {Sitting} sitting @param {Solver} solver
 */
function status(game, sitting, solver) {
  const { task, date } = sitting;
  const [mark, headline] = [h("span"), h("span", { "aria-live": "polite" })];
  const bar = promptBar(h("h3", {}, mark, headline), solver.board.focus);
  /** @returns {Prompt | null} */
  const prompt = () => {
    const { phase, news, attempt, prompt: own } = solver;
    if (phase === "shown") {
      const confirm = { label: t("puzzles.yourself"), run: () => solver.restart() };
      return { text: t("puzzles.shown.note"), confirm };
    }
    if (phase === "solved") {
      const confirm = date
        ? { label: t("puzzles.share.action"), run: () => offerToShare(date, attempt) }
        : { label: t("puzzles.next"), run: () => navigate(nextAddress(sitting)) };
      return { text: epilogue(sitting, attempt), confirm };
    }
    // The board's own words give way only until a piece is chosen.
    if (own && own.text !== t(`${game.id}.prompt.piece`)) return own;
    const count = task.kind === "finish" ? task.par - solver.moves.length : task.par;
    if (news === "wrong") return { text: t(`puzzles.${kindOf(task)}.wrong`, { count }) };
    if (news === "right") return { text: t("puzzles.right.note", { count }) };
    if (news === "piece") return { text: t("puzzles.hint.piece") };
    return phase === "solving" ? { text: adviceOf(task) } : null;
  };
  return {
    element: bar.element,
    draw() {
      const { phase, news } = solver;
      const state = phase === "solved" || phase === "shown" ? phase : news || "turn";
      bar.element.dataset.state = state;
      fill(mark, phase === "solved" && stars(starsFor(solver.attempt)));
      setText(headline, t(`puzzles.state.${state}`));
      bar.show(prompt());
    },
  };
}

/** @param {Game} game @param {Sitting} sitting @param {Solver} solver */
function actions(game, sitting, solver) {
  const { task, date } = sitting;
  const { options, layout } = solver.start;
  /** @param {IconName} picture @param {string} name @param {() => unknown} run */
  const action = (picture, name, run) => {
    const onclick = busyWith(async () => solver.phase !== "moving" && run());
    return h("button", { class: "action", onclick }, icon(picture), t(name));
  };
  const rules = () =>
    openDialog(
      t("puzzles.rules.of", { name: game.nameRules(options) }),
      h("p", {}, adviceOf(task)),
      h(
        "ul",
        { class: "points" },
        ...game.listRules(options, layout).map((rule) => h("li", {}, rule)),
      ),
      h("a", { class: "button", href: `/#/help/${game.id}` }, icon("book"), t("app.help")),
    );
  const analyse = () => {
    const line = { options, position: task.position, moves: solver.moves, at: 0 };
    navigate(analysisLink({ game: game.id, ...line, ...sideOf(solver.start) }));
  };
  const onward = () => navigate(nextAddress(sitting));
  const during = [
    action("bulb", "puzzles.hint", () => solver.hint()),
    action("eye", "puzzles.solution", () => solver.showSolution()),
    action("book", "puzzles.rules", rules),
  ];
  const again = action("undo", "puzzles.again", () => solver.restart());
  const next = action("puzzle", date ? "puzzles.more" : "puzzles.next", onward);
  const study = [
    action("chart", "puzzles.analyse", analyse),
    ...(task.room
      ? [action("play", "puzzles.game", () => navigate(`/#/replay/${task.room}/${task.ply}`))]
      : []),
  ];
  const all = [...during, again, ...study, next];
  return {
    element: h("div", { class: "puzzle-actions" }, ...all),
    draw() {
      const solved = [again, ...study, ...(date ? [next] : [])];
      const shown = { solving: during, moving: during, solved, shown: [...study, next] };
      for (const button of all) {
        button.hidden = !shown[solver.phase].includes(button);
        button.setAttribute("aria-disabled", String(solver.phase === "moving"));
      }
    },
  };
}

/** @param {Sitting} sitting */
function nextAddress({ attempt: { mode } }) {
  return `/#/puzzles/${mode.startsWith("practice/") ? mode.replace(/\/$/, "") : "practice"}`;
}
