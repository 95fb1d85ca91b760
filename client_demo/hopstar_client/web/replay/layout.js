/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Replay } from "./replay.js" */

import { t } from "../base/i18n.js";
import { setTitle } from "../base/navigation.js";
import { access } from "../net/access.js";
import { seatMark } from "../ui/colors.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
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
        !access().denied.create && tool("play", t("play_on.action"), () => offerToPlayOn(replay)),
        ...tools,
      ),
    ),
  );
}

/** @param {Replay} replay @param {Child[]} tools */
export function replayLayout(replay, tools) {
  const content = [
    playerList(replay),
    caption(replay),
    scrubber(replay),
    playbackControls(replay),
    moveList(replay),
  ];
  const canRotate = replay.timeline.colors.length > 1;
  const rotate = canRotate && tool("rotate", t("replay.rotate"), () => replay.rotate());
  return boardLayout(replay, t("replay.title"), content, [rotate, ...tools]);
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
 * @param {Replay} replay @param {() => string} address
 */
export function keepAddress(replay, address) {
  let timer = 0;
  let freeAt = 0;
  const write = () => {
    freeAt = performance.now() + ADDRESS_MS;
    history.replaceState(history.state, "", address());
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
