/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Replay } from "./replay.js" */

import { t } from "../base/i18n.js";
import { navigate, setTitle } from "../base/navigation.js";
import { linkToMove } from "../games/analysis-link.js";
import { access } from "../net/access.js";
import { seatMark } from "../ui/colors.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { busyWith } from "../ui/refusals.js";
import { caption } from "./caption.js";
import { playbackControls, scrubber } from "./controls.js";
import { moveList } from "./move-list.js";
import { offerToPlayOn } from "./play-on.js";

// Safari refuses a burst of changes to the address.
const ADDRESS_MS = 350;

/**
 * A board with what goes under it on a phone, and beside it on a wide screen.
 * @param {Replay} replay @param {string} title @param {Child[]} content @param {Child[]} tools
 */
export function boardLayout(replay, title, content, tools) {
  const heading = `${title} · ${t(`${replay.timeline.game.id}.name`)}`;
  setTitle(heading);
  return h(
    "div",
    { class: "replay-layout" },
    h("h1", {}, heading),
    replay.element,
    h(
      "div",
      { class: "replay-side" },
      ...content,
      h(
        "div",
        { class: "tools" },
        playOnTool(() => {
          if (replay.isPlaying) replay.togglePlaying();
          return replay;
        }),
        tool("bulb", t("replay.analyse"), () =>
          navigate(linkToMove(replay.timeline, replay.ply, replay.viewpoint)),
        ),
        ...tools,
      ),
    ),
  );
}

/** @param {Replay} replay @param {Child[]} tools */
export function replayLayout(replay, tools) {
  const controls = playbackControls(replay);
  // The row of tools is full on the smallest phones.
  const label = t("replay.rotate");
  const rotate = {
    class: "button",
    "aria-label": label,
    title: label,
    onclick: () => replay.rotate(),
  };
  if (replay.timeline.colors.length > 1) controls.append(h("button", rotate, icon("rotate")));
  const content = [
    playerList(replay),
    caption(replay),
    scrubber(replay),
    controls,
    moveList(replay),
  ];
  return boardLayout(replay, t("replay.title"), content, tools);
}

/** @param {() => Parameters<typeof offerToPlayOn>[0]} from */
export function playOnTool(from) {
  const offer = busyWith(() => offerToPlayOn(from()));
  return !access().denied.create && tool("play", t("play_on.action"), offer);
}

/**
 * A small button, or a link if it is given an address.
 * @param {IconName} picture @param {string} label @param {string | ((event: Event) => unknown)} to
 */
export function tool(picture, label, to) {
  return typeof to === "string"
    ? h("a", { class: "tool", href: to }, icon(picture), label)
    : h("button", { class: "tool", onclick: to }, icon(picture), label);
}

/**
 * Keep the address at the move shown, for a reload.
 * @param {Pick<Replay, "changed" | "signal">} replay @param {() => string} address
 */
export function keepAddress(replay, address) {
  let timer = 0;
  let freeAt = 0;
  const write = () => {
    const next = address();
    if (next === location.pathname + location.hash) return;
    freeAt = performance.now() + ADDRESS_MS;
    history.replaceState(history.state, "", next);
  };
  replay.changed.on(() => {
    clearTimeout(timer);
    timer = setTimeout(write, freeAt - performance.now());
  }, replay.signal);
  replay.signal.addEventListener("abort", () => clearTimeout(timer));
}

/** The players, with their places. @param {Replay} replay */
function playerList({ timeline, signal }) {
  const list = h("ul", { class: "replay-players" });
  const draw = () => {
    const { colors, places } = timeline;
    const member = (/** @type {string} */ color, /** @type {number} */ seat) =>
      h(
        "li",
        {},
        seatMark(color),
        h("bdi", {}, timeline.nameOf(seat)),
        places && colors.length > 1 && h("small", {}, t(`place.${places[seat]}`)),
        timeline.exitOf(seat) && h("small", {}, timeline.exitOf(seat)),
      );
    fill(list, ...colors.map(member));
  };
  draw();
  timeline.changed.on(draw, signal);
  return list;
}
