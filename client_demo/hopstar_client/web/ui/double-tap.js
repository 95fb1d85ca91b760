const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? target.closest("a, button, label, summary, dialog") : null;

/**
 * Many people tap twice. Where the first tap brings another control under the finger, such as a
 * menu's item or the next page's button, the second must not press it.
 */
export function ignoreStrayTaps() {
  /** @type {{event: PointerEvent, control: Element | null} | null} */
  let last = null;
  let isElsewhere = false;
  let isSecondTouch = false;

  /** @param {PointerEvent} event */
  const note = (event) => {
    const control = controlOf(event);
    // A control that was drawn again keeps its id.
    const isSame = control?.id ? control.id === last?.control?.id : control === last?.control;
    isElsewhere = control !== null && !isSame;
    // Clicks are counted in `detail`, but Safari does not count taps.
    isSecondTouch = event.pointerType !== "mouse" && last !== null && follows(event, last.event);
    last = { event, control };
  };
  /** @param {MouseEvent} event */
  const screen = (event) => {
    const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTouch);
    if (!isSecond || !isElsewhere) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", note, true);
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
}

/** Whether two taps make a double tap. @param {PointerEvent} second @param {PointerEvent} first */
export function follows(second, first) {
  return isNear(second, first) && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
}

/** Whether two taps were meant for one spot. @param {PointerEvent} one @param {PointerEvent} other */
export function isNear(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < DOUBLE_TAP_PIXELS;
}
