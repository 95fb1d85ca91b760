/** What all boards do with keys and pointers. */

/**
 * A board shows its cursor from the first key until the next press of a pointer.
 * @param {HTMLElement | SVGElement} board
 * @param {Record<string, () => void>} actions By the key's name, in lower case.
 * @param {(action: () => void) => void} [run]
 */
export function onKeys(board, actions, run = (action) => action()) {
  board.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = /** @type {KeyboardEvent} */ (event);
    const action = actions[key.toLowerCase()];
    if (!action || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    board.classList.add("keyed");
    run(action);
  });
  board.addEventListener("pointerdown", () => board.classList.remove("keyed"));
}

/** In the board's own units. @param {SVGGraphicsElement} board @param {PointerEvent} event */
export const pointOn = (board, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
