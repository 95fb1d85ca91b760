/** @import { Frame } from "../net/protocol.js" */
/** @import { Replay } from "./replay.js" */
import { t } from "../base/i18n.js";
import { colorName, seatMark } from "../ui/colors.js";
import { h } from "../ui/dom.js";

/** Every move, with the one on the board marked and in view. @param {Replay} replay */
export function moveList(replay) {
  const list = h("ol", { class: "moves", "aria-label": t("replay.moves") });
  /** @type {{frame: Frame, button: HTMLButtonElement}[]} */
  const rows = [];
  const markCurrent = currentMarker(list);
  const mark = () => markCurrent(rows[Math.max(0, replay.ply - 1)]?.button, replay.ply > 0);

  replay.render(() => {
    const { frames } = replay.timeline;
    const firstDifference = rows.findIndex(({ frame }, index) => frame !== frames[index + 1]);
    if (firstDifference >= 0)
      for (const { button } of rows.splice(firstDifference)) button.parentElement?.remove();
    for (const frame of frames.slice(rows.length + 1)) {
      const button = moveButton(replay, rows.length + 1);
      rows.push({ frame, button });
      list.append(h("li", {}, button));
    }
    mark();
  });
  return list;
}

/** @param {Replay} replay @param {number} ply */
function moveButton(replay, ply) {
  const { seat = 0, move, covered } = replay.timeline.frames[ply];
  const color = replay.timeline.colors[seat];
  return h(
    "button",
    { tabindex: -1, onclick: () => replay.goTo(ply) },
    h("small", {}, String(ply)),
    seatMark(color),
    h("span", { class: "sr-only" }, colorName(color)),
    h("span", { class: "notation" }, move),
    covered && h("abbr", { title: t("replay.covered") }, "CPU"),
  );
}

/** `scrollIntoView` would move the page too. @param {HTMLElement} item @param {HTMLElement} list */
export function centre(item, list) {
  list.scrollTo({
    left: item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2,
    top: item.offsetTop - (list.clientHeight - item.offsetHeight) / 2,
  });
}

/**
 * Gives a function that marks a move's button and keeps it in view. It is the one stop for Tab,
 * however long the game. At the start that is the first move, which is then not yet played.
 * @param {HTMLElement} list
 * @returns {(current: HTMLButtonElement | undefined, isPlayed: boolean) => void}
 */
export function currentMarker(list) {
  /** @type {HTMLButtonElement | undefined} */
  let marked;
  return (current, isPlayed) => {
    current?.setAttribute("aria-current", String(isPlayed));
    if (current === marked) return;
    const hadFocus = marked === document.activeElement;
    marked?.removeAttribute("aria-current");
    marked?.setAttribute("tabindex", "-1");
    marked = current;
    if (!current) return;
    current.tabIndex = 0;
    if (hadFocus) current.focus({ preventScroll: true });
    requestAnimationFrame(() => centre(current, list));
  };
}
