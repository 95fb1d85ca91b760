/** @import { Frame } from "../net/protocol.js" */
/** @import { Reel } from "./reel.js" */
import { t } from "../base/areas.js";
import { h } from "../ui/dom.js";
import { colorName, seatMark } from "../ui/token.js";

/** Every move, with the one on the board marked and in view. @param {Reel} reel */
export function moveList(reel) {
  const list = h("ol", { class: "moves", "aria-label": t("replay.moves") });
  /** @type {{frame: Frame, button: HTMLButtonElement}[]} */
  const rows = [];
  /** @type {HTMLButtonElement | undefined} */
  let marked;

  const mark = () => {
    // One stop for Tab, however long the game. At the start it is the first move.
    const current = rows[Math.max(0, reel.ply - 1)]?.button;
    current?.setAttribute("aria-current", String(reel.ply > 0));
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
  reel.render(() => {
    const { frames } = reel.story;
    const parting = rows.findIndex(({ frame }, index) => frame !== frames[index + 1]);
    if (parting >= 0) for (const { button } of rows.splice(parting)) button.parentElement?.remove();
    for (const frame of frames.slice(rows.length + 1)) {
      const button = moveButton(reel, rows.length + 1);
      rows.push({ frame, button });
      list.append(h("li", {}, button));
    }
    mark();
  });
  return list;
}

/** @param {Reel} reel @param {number} ply */
function moveButton(reel, ply) {
  const { seat = 0, move, covered } = reel.story.frames[ply];
  const color = reel.story.colors[seat];
  return h(
    "button",
    { tabindex: -1, onclick: () => reel.goTo(ply) },
    h("small", {}, String(ply)),
    seatMark(color),
    h("span", { class: "unseen" }, colorName(color)),
    h("span", { class: "notation" }, move),
    covered && h("abbr", { title: t("replay.covered") }, "CPU"),
  );
}

/** `scrollIntoView` would move the page too. @param {HTMLElement} item @param {HTMLElement} list */
function centre(item, list) {
  list.scrollTo({
    left: item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2,
    top: item.offsetTop - (list.clientHeight - item.offsetHeight) / 2,
  });
}
