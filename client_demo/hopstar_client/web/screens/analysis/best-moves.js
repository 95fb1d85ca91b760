/** @import { AnalysisKit } from "../../games/game.js" */
/** @import { Line } from "../../net/protocol.js" */
/** @import { Study } from "./study.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { connection } from "../../net/session.js";
import { tool } from "../../replay/layout.js";
import { colorName, seatMark } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { attempt, explain } from "../../ui/refusals.js";
import { latestOnly } from "./latest.js";

const PAUSE_MS = 200;

/** The best moves in the position shown, as buttons that play them and as arrows on the board. */
export class BestMoves {
  #list = h("div", { class: "best-list" });
  element = h("section", { class: "best-moves" }, h("h2", {}, t("analysis.best")), this.#list);
  toggle = tool("bulb", t("analysis.best.toggle"), () => {
    this.#study.stage.quiet = !this.#study.stage.quiet;
    this.#study.changed.emit();
  });
  /** @type {Map<string, Line[]>} By position. */
  #known = new Map();
  /** @type {{position: string, text: string} | null} */
  #refusal = null;
  /** @type {unknown[]} What was drawn last. */
  #drawn = [];
  #study;
  #drawArrows;
  #ask;

  /** @param {Study} study @param {NonNullable<AnalysisKit["drawBest"]>} drawArrows */
  constructor(study, drawArrows) {
    this.#study = study;
    this.#drawArrows = drawArrows;
    this.#ask = latestOnly(PAUSE_MS, () => this.#fetch(), study.signal);
    study.render(() => this.#draw());
  }

  /** Those of the position shown, once they are known. */
  get #lines() {
    const { frame, stage } = this.#study;
    return stage.quiet || frame.turn === null ? [] : this.#known.get(frame.position);
  }

  /** @param {number} rank From 0. */
  play(rank) {
    const line = this.#lines?.[rank];
    if (line) attempt(this.#study.play(line));
  }

  async #fetch() {
    if (this.#lines) return;
    const { stage, frame, signal } = this.#study;
    const { position } = frame;
    try {
      const fields = { game: stage.game.id, options: stage.options, position };
      this.#known.set(position, (await connection.request("analyse", fields, signal)).lines);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = { position, text: explain(error.failure) };
      if (error.failure.retry_after_ms) this.#ask(error.failure.retry_after_ms);
    }
    this.#draw();
  }

  #draw() {
    const { stage, frame, view, isStill } = this.#study;
    const lines = this.#lines;
    const why = this.#refusal?.position === frame.position ? this.#refusal.text : "";
    const shown = [frame, stage.quiet, Boolean(lines), why, view, isStill];
    const [isNew, isToggled, hasCome, isRefused, ...rest] = shown.map(
      (value, index) => value !== this.#drawn[index],
    );
    this.#drawn = shown;
    if (!lines && (isNew || isToggled)) this.#ask();
    if (isNew || isToggled || hasCome || isRefused) this.#drawList(lines, why);
    else if (!rest.includes(true)) return;
    this.#drawArrows(view, (isStill && lines?.map(({ path }) => path)) || []);
  }

  /** @param {Line[] | undefined} lines @param {string} why */
  #drawList(lines, why) {
    const { stage, frame, element } = this.#study;
    const note = why || t(frame.turn === null ? "analysis.best.ended" : "analysis.best.thinking");
    if (this.#list.contains(document.activeElement)) {
      element.closest("main")?.focus({ preventScroll: true });
    }
    this.element.hidden = stage.quiet;
    this.element.classList.toggle("crowded", stage.colors.length > 3);
    this.toggle.setAttribute("aria-pressed", String(!stage.quiet));
    if (lines?.length) fill(this.#list, ...lines.map((line, rank) => this.#button(line, rank)));
    else fill(this.#list, h("p", { class: "note", role: why && "status" }, note));
  }

  /** @param {Line} line @param {number} rank */
  #button(line, rank) {
    const { stage, frame } = this.#study;
    const { path, cost } = line;
    const to_go = line.to_go.map(Math.round);
    const figure = (/** @type {number} */ moves) => (moves ? String(moves) : "✓");
    const label = [
      stage.game.advise(line, frame, stage.layout),
      cost ? t("analysis.best.cost", { cost }) : t("analysis.best.top"),
      ...to_go.map((count, seat) =>
        t("analysis.best.to_go", { name: colorName(stage.colors[seat]), count }),
      ),
    ].join(" ");
    const seats = to_go.map((moves, seat) =>
      h("span", {}, seatMark(stage.colors[seat]), figure(moves)),
    );
    return h(
      "button",
      { "data-rank": rank + 1, title: label, onclick: () => this.play(rank) },
      h("b", {}, String(rank + 1)),
      h("span", { class: "best-move" }, `${path[0]}→${path.at(-1)}`),
      h("span", { class: "sr-only" }, label),
      h("small", { "aria-hidden": "true" }, cost ? `−${cost}` : ""),
      h("span", { class: "to-go", "aria-hidden": "true" }, ...seats),
    );
  }
}
