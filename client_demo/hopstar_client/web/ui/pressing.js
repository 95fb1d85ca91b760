/** A button that is replaced between its press and its release is never clicked. */

/** @type {Element | null} */
let pressed = null;
/** @type {Set<() => void>} */
const waiting = new Set();

/**
 * Wrap a function that redraws `element`, so that it waits while a control in there is held down.
 * @param {Element} element @param {() => void} draw
 */
export function betweenPresses(element, draw) {
  const drawOrWait = () => {
    if (element.contains(pressed)) waiting.add(drawOrWait);
    else draw();
  };
  return drawOrWait;
}

/** @param {PointerEvent} event */
function press({ target }) {
  pressed = target instanceof Element ? target.closest("a, button, label") : null;
}

function release() {
  pressed = null;
  // The click comes right after this event.
  setTimeout(() => {
    const draws = [...waiting];
    waiting.clear();
    for (const draw of draws) draw();
  });
}

addEventListener("pointerdown", press, true);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(type, release, true);
}
