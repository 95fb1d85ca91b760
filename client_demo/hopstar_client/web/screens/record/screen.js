/** @import { ScreenContext } from "../../base/navigation.js" */
import { t } from "../../base/i18n.js";
import { navigate, setTitle } from "../../base/navigation.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { attempt, busyWith } from "../../ui/refusals.js";
import { checkRecord, encode, Unreadable } from "./importing.js";

/** What was pasted, which outlasts a change of language and a look at the replay. */
let pasted = "";

/** Opening a record from a file, a drop or a paste. @param {ScreenContext} context */
export function mount({ root, signal }) {
  const problem = h("p", { id: "record-problem", class: "warning", role: "alert" });

  /** @param {Blob} file @param {(line: number) => void} [showLine] */
  const open = async (file, showLine) => {
    problem.replaceChildren();
    try {
      const data = await encode(file);
      await checkRecord(data, signal);
      // The next entry of the history inherits this one's state.
      history.replaceState({ ...history.state, record: data }, "");
      navigate("/#/record/0");
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
      if (error.line) showLine?.(error.line);
    }
  };
  const field = pasteField(problem.id);
  const onclick = busyWith(() => open(new Blob([field.value]), (line) => selectLine(field, line)));

  setTitle(t("import.title"));
  root.append(
    h(
      "div",
      { class: "record-form stack" },
      h("div", {}, h("h1", {}, t("import.title")), h("p", { class: "note" }, t("import.how"))),
      dropZone(open, signal),
      problem,
      h("label", { class: "field" }, h("span", {}, t("import.paste")), field),
      h("button", { class: "button primary pinned", onclick }, t("import.open")),
      h("a", { class: "quiet", href: "/#/analysis?edit=1" }, icon("pencil"), t("import.set_up")),
    ),
  );
}

/** @param {(file: Blob) => Promise<void>} open @param {AbortSignal} signal */
function dropZone(open, signal) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "file",
    class: "sr-only",
    onchange: async () => {
      const file = input.files?.[0];
      if (file) await attempt(open(file));
      // Otherwise the same file, once mended, could not be chosen again.
      input.value = "";
    },
  });
  const zone = h(
    "label",
    { class: "drop-zone" },
    input,
    icon("file"),
    h("strong", {}, t("import.choose")),
    h("small", {}, t("import.drop")),
  );
  /** @param {Event} event @param {DataTransfer | null} carried */
  const receive = (event, carried) => {
    zone.classList.remove("awaiting");
    const text = event.target instanceof HTMLTextAreaElement ? "" : carried?.getData("text/plain");
    const file = carried?.files[0] ?? (text ? new Blob([text]) : null);
    if (!file) return;
    event.preventDefault();
    attempt(open(file));
  };
  /** @param {DragEvent} event */
  const welcome = (event) => {
    event.preventDefault();
    zone.classList.add("awaiting");
  };
  // The whole page takes them, as a file dropped beside the zone would replace the page.
  addEventListener("dragover", welcome, { signal });
  addEventListener("dragleave", () => zone.classList.remove("awaiting"), { signal });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
  return zone;
}

/** @param {string} describedBy */
function pasteField(describedBy) {
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", {
    rows: 7,
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    placeholder: '[Hopstar "1"]\n…',
    "aria-describedby": describedBy,
    oninput: () => {
      pasted = field.value;
    },
  });
  field.value = pasted;
  return field;
}

/** @param {HTMLTextAreaElement} field @param {number} line From 1. */
function selectLine(field, line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  field.scrollTop = (field.scrollHeight * (line - 0.5)) / lines.length - field.clientHeight / 2;
}
