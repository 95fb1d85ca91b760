/** @import { IconName } from "../ui/icons.js" */
/** @import { Reel } from "./reel.js" */
import { t } from "../base/areas.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** A slider with a notch for each move. @param {Reel} reel */
export function scrubber(reel) {
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    class: "scrubber",
    type: "range",
    "aria-label": t("replay.scrub"),
    oninput: () => reel.goTo(slider.valueAsNumber, false),
  });
  reel.render(() => {
    const { length } = reel.story;
    slider.max = String(length);
    slider.valueAsNumber = reel.ply;
    slider.setAttribute("aria-valuetext", t("replay.move_of", { ply: reel.ply, length }));
  });
  return slider;
}

/** The buttons that step and play, and the keys that do the same. @param {Reel} reel */
export function transport(reel) {
  const actions = {
    first: () => reel.goTo(0),
    previous: () => reel.goTo(reel.ply - 1),
    play: () => reel.togglePlaying(),
    next: () => reel.goTo(reel.ply + 1),
    last: () => reel.goTo(reel.story.length, false),
  };
  const buttons = Object.entries(actions).map(([name, onclick]) => {
    const attributes = { class: `button ${name}`, "aria-label": t(`replay.${name}`), onclick };
    return h("button", attributes, icon(/** @type {IconName} */ (name)));
  });
  const [first, previous, play, next, last] = buttons;
  play.classList.add("primary");
  let wasPlaying = false;
  reel.render(() => {
    // Unlike `disabled`, this leaves the focus where it is.
    for (const back of [first, previous]) back.setAttribute("aria-disabled", String(!reel.ply));
    for (const on of [next, last]) on.setAttribute("aria-disabled", String(reel.isAtEnd));
    if (wasPlaying === reel.isPlaying) return;
    wasPlaying = reel.isPlaying;
    play.setAttribute("aria-label", t(wasPlaying ? "replay.pause" : "replay.play"));
    fill(play, icon(wasPlaying ? "pause" : "play"));
  });
  listenToKeys(reel, {
    Home: actions.first,
    ArrowLeft: actions.previous,
    " ": actions.play,
    ArrowRight: actions.next,
    End: actions.last,
  });
  return h("div", { class: "transport" }, ...buttons);
}

/** @param {Reel} reel @param {Record<string, () => void>} keys */
function listenToKeys({ element, signal }, keys) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = keys[event.key];
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    const users = event.key === " " ? "dialog, button, [type=radio]" : "dialog, [type=radio]";
    if (!action || isTaken || (event.target instanceof Element && event.target.closest(users))) {
      return;
    }
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });
  // A board that has the focus takes the arrows for its cursor, which only Tab should ask for.
  element.addEventListener("click", () => element.closest("main")?.focus({ preventScroll: true }));
}
