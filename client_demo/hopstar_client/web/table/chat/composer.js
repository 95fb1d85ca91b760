/** @import { Table } from "../table.js" */
import { t } from "../../base/i18n.js";
import { Refusal } from "../../net/connection.js";
import { printable } from "../../net/identity.js";
import { connection } from "../../net/session.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { busyWith, explain } from "../../ui/refusals.js";
import { chatMode } from "../settings-text.js";

const LINE_LENGTH = 200;
const PHRASES = [
  "hello",
  "good_luck",
  "nice_move",
  "oops",
  "thinking",
  "thanks",
  "good_game",
  "bye",
];
// Safari ends a composition before it reports the Enter that did so, and marks it only by this.
const COMPOSING = 229;

/** An organiser may always write. @param {Table} table */
export const modeAt = (table) => (table.isOrganiser ? "text" : chatMode(table.room.settings));

/**
 * The phrases, and a field for text where the room allows it.
 * @param {Table} table @param {() => void} onPhrase
 */
export function composer(table, onPhrase) {
  const problem = h("p", { class: "warning", role: "alert" });
  let isSending = false;
  connection.delays.on((failure) => isSending && setText(problem, explain(failure)), table.signal);

  /**
   * Send one line at a time, so that a burst of taps does not queue behind the rate limit.
   * @param {object} line
   */
  const say = async (line) => {
    if (isSending) return false;
    isSending = true;
    try {
      await table.request("say", line);
      setText(problem, "");
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(problem, explain(error.failure));
      return false;
    } finally {
      isSending = false;
    }
  };

  const phrases = PHRASES.map((phrase) =>
    h(
      "button",
      { class: "button", onclick: busyWith(async () => (await say({ phrase })) && onPhrase()) },
      t(`chat.phrase.${phrase}`),
    ),
  );
  const field = textField(say);
  const note = h("p", { class: "note" });
  const row = h("div", { class: "chat-phrases" }, ...phrases);
  table.render(() => {
    field.hidden = modeAt(table) !== "text";
    row.hidden = modeAt(table) === "off";
    setText(note, ruleFor(table));
  });
  return h("div", { class: "chat-composer" }, row, field, problem, note);
}

/** @param {Table} table */
function ruleFor(table) {
  if (table.isOrganiser) return t("chat.organising");
  const mode = modeAt(table);
  const rule = t(mode === "text" ? "chat.reminder" : `room.${mode}`);
  const isAside = mode !== "off" && table.room.status === "playing" && !table.hasSeat;
  return isAside ? `${rule} ${t("chat.aside")}` : rule;
}

/** @param {(line: object) => Promise<boolean>} say */
function textField(say) {
  const send = async () => {
    const typed = input.value;
    const text = printable(typed, LINE_LENGTH);
    if (!text || !(await say({ text }))) return;
    if (input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== COMPOSING) send();
  };
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "text",
    maxlength: LINE_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: t("chat.write"),
    "aria-label": t("chat.write"),
    onkeydown,
  });
  const attributes = {
    class: "button primary square",
    "aria-label": t("chat.send"),
    onclick: send,
  };
  return h("div", { class: "chat-field" }, input, h("button", attributes, icon("send")));
}
