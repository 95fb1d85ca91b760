/** @import { Editor } from "./editor.js" */
import { t } from "../../../base/i18n.js";
import { colorName, seatMark } from "../../../ui/colors.js";
import { h, setText } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { ERASER, HAND } from "./editor.js";

/** With more pieces than this, the palette has two rows. */
const ONE_ROW = 4;

/** The hand, the eraser and each piece, with how many of it are on the board. @param {Editor} editor */
export function palette(editor) {
  const pieces = editor.surface.palette;
  /** @param {string} tool @param {string} label @param {Node[]} content */
  const choice = (tool, label, ...content) => {
    const attributes = { class: "choice", title: label };
    const button = h("button", { ...attributes, onclick: () => editor.take(tool) }, ...content);
    editor.render(() => button.setAttribute("aria-pressed", String(editor.tool === tool)));
    return button;
  };
  const counts = pieces.map(() => h("small", { "aria-hidden": "true" }));
  editor.render(() => {
    const letters = [...editor.setup.cells.values()];
    for (const [index, { letter }] of pieces.entries()) {
      setText(counts[index], String(letters.filter((other) => other === letter).length));
    }
  });
  const [hand, eraser] = [t("editor.hand"), t("editor.eraser")];
  const group = { role: "group", "aria-label": t("editor.pieces") };
  return (
    pieces.length > 0 &&
    h(
      "div",
      { class: `palette${pieces.length > ONE_ROW ? " double" : ""}`, ...group },
      choice(HAND, hand, h("span", {}, hand)),
      choice(ERASER, eraser, icon("close"), h("span", {}, eraser)),
      ...pieces.map(({ letter, label, picture }, at) =>
        choice(letter, label, picture(), h("span", { class: "sr-only" }, label), counts[at]),
      ),
    )
  );
}

/** @param {Editor} editor @param {string[]} colors */
export function turnField(editor, colors) {
  const choices = colors.map((color, turn) => {
    const input = h("input", {
      type: "radio",
      name: "turn",
      "aria-label": colorName(color),
      onchange: () => editor.change({ turn }),
    });
    editor.render(() => {
      input.checked = editor.setup.turn === turn;
    });
    const name = colors.length < 3 && h("span", {}, colorName(color));
    return h("label", { class: "choice" }, input, seatMark(color), name);
  });
  return colors.length > 1 && row(t("editor.turn"), choices);
}

/** Castling, in the games that have it. @param {Editor} editor */
export function rightsField(editor) {
  const offered = () => editor.surface.rights?.(editor.setup.cells, editor.start.cells) ?? [];
  const choices = offered().map(({ right, label }, index) => {
    const onchange = () => {
      const others = editor.setup.rights.filter((other) => other !== right);
      editor.change({ rights: input.checked ? [...others, right] : others });
    };
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "checkbox", onchange });
    editor.render(() => {
      input.checked = editor.setup.rights.includes(right);
      input.disabled = !input.checked && !offered()[index].fits;
    });
    return h("label", { class: "choice" }, input, h("span", {}, label));
  });
  return choices.length > 0 && row(t("editor.castling"), choices);
}

/** @param {string} label @param {Node[]} choices */
function row(label, choices) {
  const group = { class: "editor-row", role: "group", "aria-label": label };
  return h("div", group, h("span", {}, label), h("div", { class: "choices" }, ...choices));
}
