/** @import { Scene } from "../../games/analysis-link.js" */
/** @import { AnalysisKit, Game } from "../../games/game.js" */
/** @import { Options, PreviewOk } from "../../net/protocol.js" */
import { t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { analysisLink } from "../../games/analysis-link.js";
import { COLORS } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";

/** The game, its rules and the way it is looked at, which the analysis and the editor share. */
export class Stage {
  /**
   * @param {Game} game @param {AnalysisKit} kit @param {PreviewOk} usual The usual start.
   * @param {Scene} scene @param {AbortSignal} signal
   */
  constructor(game, kit, usual, scene, signal) {
    this.game = game;
    this.kit = kit;
    this.signal = signal;
    this.options = usual.options;
    this.layout = usual.layout;
    this.start = usual.frames[0];
    const seats = this.start.finished.length;
    const wanted = [...new Set(scene.colors)].filter((color) => COLORS.includes(color));
    this.colors = game.sides ?? (wanted.length === seats ? wanted : COLORS.slice(0, seats));
    this.viewpoint = (scene.viewpoint ?? 0) % seats;
    /** Whether the best moves are hidden. */
    this.quiet = Boolean(scene.quiet);
  }

  get config() {
    const { layout, options, colors, viewpoint } = this;
    return { layout, options, colors, viewpoint };
  }

  rotate() {
    this.viewpoint = (this.viewpoint + 1) % this.colors.length;
  }

  /** @param {Partial<Scene>} content */
  link({ position, ...content }) {
    const { game, options, colors, viewpoint, quiet } = this;
    const [players] = game.sizes;
    const { preset } = game.optionsFor({}, players);
    /** @type {Options} What goes without saying is left out, to keep the link short. */
    const usual = {
      ...game.optionsFor({ preset: options.preset }, players),
      preset,
      players,
      first: 0,
    };
    const unusual = Object.entries(options).filter(([name, value]) => value !== usual[name]);
    const areUsual = colors.every((color, seat) => color === (game.sides ?? COLORS)[seat]);
    return analysisLink({
      game: game.id,
      options: Object.fromEntries(unusual),
      colors: areUsual ? undefined : colors,
      position: position === this.start.position ? undefined : position,
      viewpoint,
      quiet,
      ...content,
    });
  }

  /** @param {string} title @param {string} kind @param {HTMLElement} board @param {(Node | false)[]} side */
  page(title, kind, board, side) {
    const heading = `${title} · ${t(`${this.game.id}.name`)}`;
    setTitle(heading);
    return h(
      "div",
      { class: `replay-layout ${kind}`, "data-game": this.game.id },
      h("h1", {}, heading),
      board,
      h("div", { class: "replay-side" }, ...side),
    );
  }
}
