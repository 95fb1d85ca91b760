/** @import { IconName } from "../ui/icons.js" */
/** @import { Replay } from "./replay.js" */
import { t } from "../base/i18n.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** A slider with a notch for each move. @param {Replay} replay */
export function scrubber(replay) {
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    class: "scrubber",
    type: "range",
    "aria-label": t("replay.scrub"),
    oninput: () => replay.goTo(slider.valueAsNumber, false),
  });
  replay.render(() => {
    const { length } = replay.timeline;
    slider.max = String(length);
    slider.valueAsNumber = replay.ply;
    slider.setAttribute("aria-valuetext", t("replay.move_of", { ply: replay.ply, length }));
  });
  return slider;
}

/** The buttons that step and play, and the keys that do the same. @param {Replay} replay */
export function playbackControls(replay) {
  const actions = {
    first: () => replay.goTo(0),
    previous: () => replay.goTo(replay.ply - 1),
    play: () => replay.togglePlaying(),
    next: () => replay.goTo(replay.ply + 1),
    last: () => replay.goTo(replay.timeline.length, false),
  };
  const buttons = Object.entries(actions).map(([name, onclick]) => {
    const attributes = { class: `button ${name}`, "aria-label": t(`replay.${name}`), onclick };
    return h("button", attributes, icon(/** @type {IconName} */ (name)));
  });
  const [first, previous, play, next, last] = buttons;
  play.classList.add("primary");
  let wasPlaying = false;
  replay.render(() => {
    // Unlike `disabled`, this leaves the focus where it is.
    for (const back of [first, previous]) back.setAttribute("aria-disabled", String(!replay.ply));
    for (const on of [next, last]) on.setAttribute("aria-disabled", String(replay.isAtEnd));
    if (wasPlaying === replay.isPlaying) return;
    wasPlaying = replay.isPlaying;
    play.setAttribute("aria-label", t(wasPlaying ? "replay.pause" : "replay.play"));
    fill(play, icon(wasPlaying ? "pause" : "play"));
  });
  listenToKeys(replay, {
    Home: actions.first,
    ArrowLeft: actions.previous,
    " ": actions.play,
    ArrowRight: actions.next,
    End: actions.last,
  });
  return h("div", { class: "playback-controls" }, ...buttons);
}

/**
 * @param {{element: HTMLElement, signal: AbortSignal}} board
 * @param {Record<string, () => void>} keys
 */
export function listenToKeys({ element, signal }, keys) {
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
  // A focused board uses the arrow keys for its cursor, so a click must not leave the focus there.
  element.addEventListener("click", () => element.closest("main")?.focus({ preventScroll: true }));
}
