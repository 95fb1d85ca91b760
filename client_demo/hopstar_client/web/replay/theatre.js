/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Reel } from "./reel.js" */
import { t } from "../base/areas.js";
import { setTitle } from "../base/navigation.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatMark } from "../ui/token.js";
import { caption } from "./caption.js";
import { scrubber, transport } from "./controls.js";
import { moveList } from "./move-list.js";
import { offerToPlayOn } from "./play-on.js";

// Safari refuses a burst of changes to the address.
const ADDRESS_MS = 350;

/**
 * A board with what goes under it on a phone, and beside it on a wide screen.
 * @param {Reel} reel @param {string} title @param {Child[]} parts @param {Child[]} tools
 */
export function theatre(reel, title, parts, tools) {
  const heading = `${title} · ${t(`${reel.story.game.id}.name`)}`;
  setTitle(heading);
  return h(
    "div",
    { class: "theatre" },
    h("h1", {}, heading),
    reel.element,
    h(
      "div",
      { class: "theatre-side" },
      ...parts,
      h(
        "div",
        { class: "tools" },
        tool("play", t("play_on.action"), () => offerToPlayOn(reel)),
        ...tools,
      ),
    ),
  );
}

/** @param {Reel} reel @param {Child[]} tools */
export function replayTheatre(reel, tools) {
  const parts = [cast(reel), caption(reel), scrubber(reel), transport(reel), moveList(reel)];
  const canRotate = reel.story.colors.length > 1;
  const rotate = canRotate && tool("rotate", t("replay.rotate"), () => reel.rotate());
  return theatre(reel, t("replay.title"), parts, [rotate, ...tools]);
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

/** Keep the address at the move shown, for a reload. @param {Reel} reel @param {() => string} address */
export function keepAddress(reel, address) {
  let timer = 0;
  let freeAt = 0;
  const write = () => {
    freeAt = performance.now() + ADDRESS_MS;
    history.replaceState(history.state, "", address());
  };
  reel.changed.on(() => {
    clearTimeout(timer);
    timer = setTimeout(write, freeAt - performance.now());
  }, reel.signal);
  reel.signal.addEventListener("abort", () => clearTimeout(timer));
}

/** The players, with their places. @param {Reel} reel */
function cast({ story, signal }) {
  const list = h("ul", { class: "cast" });
  const draw = () => {
    const { colors, places } = story;
    const member = (/** @type {string} */ color, /** @type {number} */ seat) =>
      h(
        "li",
        {},
        seatMark(color),
        h("bdi", {}, story.nameOf(seat)),
        places && colors.length > 1 && h("small", {}, t(`place.${places[seat]}`)),
      );
    fill(list, ...colors.map(member));
  };
  draw();
  story.changed.on(draw, signal);
  return list;
}
