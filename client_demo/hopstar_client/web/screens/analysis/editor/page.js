/** @import { Prompt } from "../../../games/game.js" */
/** @import { Stage } from "../stage.js" */
import { t } from "../../../base/i18n.js";
import { keepDraft, keptDraft, navigate } from "../../../base/navigation.js";
import { promptBar } from "../../../games/prompt.js";
import { keepAddress, tool } from "../../../replay/layout.js";
import { h } from "../../../ui/dom.js";
import { toast } from "../../../ui/notices.js";
import { attempt, busyWith } from "../../../ui/refusals.js";
import { palette, rightsField, turnField } from "./controls.js";
import { askForRules, askForText } from "./dialogs.js";
import { Editor, ERASER, HAND, isLegible, judge, tidy } from "./editor.js";
import { describeFault } from "./faults.js";
import { listenToBoard } from "./input.js";

/**
 * Go to the editor. Leaving it with the position unchanged comes back to `address`.
 * @param {Stage} stage @param {string} position @param {string} address
 */
export function openEditor(stage, position, address) {
  keepDraft(undefined, address);
  navigate(stage.link({ position, edit: true }));
  keepDraft({ position, address });
}

/** @param {Stage} stage @param {string} text Its first position. */
export async function editorPage(stage, text) {
  const verdict = await judge(stage, tidy(text));
  if (!isLegible(verdict)) toast(t("editor.fault.bad_setup"));
  const editor = isLegible(verdict)
    ? new Editor(stage, tidy(text), verdict)
    : new Editor(stage, stage.start.position, { fault: null, hasEnded: false });
  listenToBoard(editor);
  editor.rebuilt.on(() => listenToBoard(editor), stage.signal);
  keepAddress(editor, () => stage.link({ position: editor.position, edit: true }));

  const undo = tool("undo", t("editor.undo"), () => editor.undo());
  editor.render(() => undo.setAttribute("aria-disabled", String(!editor.past.length)));
  return stage.page(t("editor.title"), "editor", editor.element, [
    palette(editor),
    turnField(editor, stage.colors),
    rightsField(editor),
    verdictBar(stage, editor),
    h(
      "div",
      { class: "tools" },
      undo,
      tool("first", t("editor.reset"), () => editor.replace(stage.start.position)),
      tool("close", t("editor.clear"), () => editor.change({ cells: new Map() })),
      stage.colors.length > 1 && tool("rotate", t("replay.rotate"), () => editor.rotate()),
      tool("file", t("editor.text"), () => askForText(stage, editor)),
      tool(
        "sliders",
        t("editor.rules"),
        busyWith(() => askForRules(stage)),
      ),
    ),
  ]);
}

/** What is wrong, or else what a tap does and the way on. @param {Stage} stage @param {Editor} editor */
function verdictBar(stage, editor) {
  const bar = promptBar(h("h2", { class: "sr-only" }, t("editor.title")), () => {});
  const finish = async () => {
    if (!(await editor.check())) return;
    const { position } = editor;
    const origin = keptDraft();
    keepDraft(origin, stage.link({ position, edit: true }));
    navigate(origin?.position === position ? origin.address : stage.link({ position }));
  };
  const confirm = { label: t("editor.done"), run: () => attempt(finish()) };
  editor.render(() => {
    const { fault, hasEnded } = editor.verdict;
    /** @type {Prompt} */
    const prompt = fault
      ? { text: describeFault(fault, editor, stage.colors), warning: true }
      : { text: hasEnded ? t("editor.ended") : advice(editor), confirm };
    bar.show(prompt);
  });
  return bar.element;
}

/** @param {Editor} editor */
function advice({ surface, tool, held }) {
  if (surface.toggle) return t("editor.how.toggle");
  if (held) return t("editor.how.held");
  return t(tool === HAND || tool === ERASER ? `editor.how.${tool}` : "editor.how.piece");
}
