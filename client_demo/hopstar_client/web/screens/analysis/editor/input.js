/** @import { Surface } from "../../../games/game.js" */
/** @import { Editor } from "./editor.js" */

import { t } from "../../../base/i18n.js";
import { pointOn } from "../../../games/board-input.js";
import { fill, svg } from "../../../ui/dom.js";
import { announce } from "../../../ui/notices.js";

/** In a place's radii: how far off a tap may be, and how far a press goes before it is a drag. */
const REACH = 1.6;
const DRAG_FROM = 1;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Taps, drags and keys on the editor's board, and the marks on it. @param {Editor} editor */
export function listenToBoard(editor) {
  const { surface, signal } = editor;
  const { element } = surface;
  const marks = element.appendChild(svg("g", { class: "editor-marks" }));
  let cursor = surface.places[0];

  /** @param {string} kind @param {string} place */
  const ring = (kind, place) => {
    const { x, y, r } = surface.spotOf(place);
    return svg("circle", { class: kind, "data-place": place, cx: x, cy: y, r });
  };
  const draw = () => {
    const { held, verdict } = editor;
    const { at = [], wanted = 0 } = verdict.fault ?? {};
    // Where pieces are missing, those that are there are not at fault.
    const isShort = verdict.fault?.reason === "piece_count" && at.length < wanted;
    const faults = isShort ? [] : at.map((place) => ring("fault", place));
    fill(marks, ...faults, held && ring("held", held), ring("caret", cursor));
  };
  editor.render(draw);
  // A board of several levels is laid out anew for its box.
  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  observer.observe(element.parentElement ?? element);
  signal.addEventListener("abort", () => observer.disconnect());

  element.setAttribute("role", "application");
  element.setAttribute("aria-label", t("editor.board"));
  element.setAttribute("tabindex", "0");
  element.classList.add("editing");
  listenToPointer(editor, draw);
  element.addEventListener("keydown", (event) => {
    const { key } = event;
    if (key in ARROWS) cursor = nextPlace(surface, cursor, ARROWS[key]);
    else if (key === "Enter" || key === " ") editor.tap(cursor);
    else if ((key === "Delete" || key === "Backspace") && !surface.toggle)
      editor.move(cursor, null);
    else if (key === "Escape") editor.hold(null);
    else return;
    event.preventDefault();
    surface.reveal?.(cursor);
    draw();
    announce(describe(editor, cursor));
  });
}

/** @param {Editor} editor @param {() => void} redraw */
function listenToPointer(editor, redraw) {
  const { surface } = editor;
  const { element } = surface;
  /** @type {{id: number, from: DOMPoint, place: string, ghost?: SVGSVGElement} | null} */
  let press = null;

  /** @param {string} place */
  const pieceOn = (place) => {
    const letter = editor.setup.cells.get(place);
    return surface.palette.find((piece) => piece.letter === letter);
  };
  const release = () => {
    press?.ghost?.remove();
    press = null;
  };

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    release();
    const from = pointOn(element, event);
    const place = placeAt(surface, from);
    press = place ? { id: event.pointerId, from, place } : null;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const { x, y } = pointOn(element, event);
    const { r } = surface.spotOf(press.place);
    if (!press.ghost && Math.hypot(x - press.from.x, y - press.from.y) > DRAG_FROM * r) {
      const picture = pieceOn(press.place)?.picture();
      if (!picture) return;
      picture.style.width = picture.style.height = "100%";
      press.ghost = element.appendChild(svg("svg", { width: 3 * r, height: 3 * r }, picture));
      editor.hold(press.place);
    }
    press.ghost?.setAttribute("x", String(x - 1.5 * r));
    press.ghost?.setAttribute("y", String(y - 1.5 * r));
  });
  element.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { place, ghost } = press;
    release();
    if (ghost) editor.move(place, placeAt(surface, pointOn(element, event)));
    // On a small level, a tap only asks for a closer look.
    else if (surface.reveal?.(place)) redraw();
    else editor.tap(place);
  });
  element.addEventListener("pointercancel", release);
  // A finger on a piece is moving it. Anywhere else, it may scroll the page.
  const holdPage = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && press && pieceOn(press.place)) event.preventDefault();
  };
  element.addEventListener("touchstart", holdPage, { passive: false });
}

/** @param {Surface} surface @param {{x: number, y: number}} point */
function placeAt(surface, point) {
  return least(surface.places, (place) => {
    const { x, y, r } = surface.spotOf(place);
    const gap = Math.hypot(x - point.x, y - point.y) / r;
    return gap < REACH ? gap : Infinity;
  });
}

/** The nearest place that way. @param {Surface} surface @param {string} from @param {number[]} way */
function nextPlace(surface, from, [right, down]) {
  const start = surface.spotOf(from);
  const found = least(surface.places, (place) => {
    const { x, y } = surface.spotOf(place);
    const ahead = (x - start.x) * right + (y - start.y) * down;
    const aside = Math.abs((x - start.x) * down + (y - start.y) * right);
    return ahead > start.r / 2 ? ahead + 1.5 * aside : Infinity;
  });
  return found ?? from;
}

/** The one with the least finite cost. @param {string[]} places @param {(place: string) => number} cost */
function least(places, cost) {
  const costs = places.map(cost);
  const lowest = Math.min(...costs);
  return lowest < Infinity ? places[costs.indexOf(lowest)] : null;
}

/** @param {Editor} editor @param {string} place */
function describe({ surface, setup }, place) {
  const letter = setup.cells.get(place);
  const piece = surface.palette.find((one) => one.letter === letter);
  const content = piece?.label ?? t(letter ? "editor.filled" : "editor.empty");
  return `${surface.nameOf?.(place) ?? place}, ${content}`;
}
