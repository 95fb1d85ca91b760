const TYPED = "main :is(textarea, input[type=text]):not([readonly])";

/**
 * Note where the person is on a screen: the scroll, the focus, what is unfolded and what is typed.
 * Returns a function that brings it back once the screen has been drawn again.
 */
export function notePlace() {
  const address = location.href;
  const top = scrollY;
  const focused = document.activeElement?.id;
  const unfolded = folds().map(({ open }) => open);
  const typed = fields().map(({ value }) => value);
  return () => {
    if (location.href !== address) return;
    for (const [index, fold] of folds().entries()) fold.open = unfolded[index] ?? fold.open;
    for (const [index, field] of fields().entries()) field.value ||= typed[index] ?? "";
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    scrollTo(0, top);
  };
}

const folds = () => [...document.querySelectorAll("details")];
const fields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(TYPED)]);
