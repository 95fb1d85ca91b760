/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Child } from "../dom.js" */

import { loadBundle, t } from "../../base/i18n.js";
import { access } from "../../net/access.js";
import { NAME_LENGTH } from "../../net/limits.js";
import { connection } from "../../net/session.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { legible } from "../names.js";
import { toast } from "../notices.js";
import { busyWith } from "../refusals.js";
import { sendReport, wordsField } from "./sending.js";

const TOPICS = ["unkind", "personal", "name", "spoiling", "other"];

/**
 * @typedef {object} Subject
 * @property {string} [room]
 * @property {string} player
 * @property {string | null} [name] As the screen shows it.
 * @property {ChatLine} [line]
 */

/**
 * What can be done about another player. Pressing one of `extra` closes the dialog.
 * @param {Subject & {extra?: Child[]}} subject
 */
export async function aboutPlayer({ extra = [], ...subject }) {
  await loadBundle("ui/safety");
  const more = h("div", { class: "stack", onclick: () => dialog.close() }, ...extra);
  const report = () => {
    dialog.close();
    askWhatHappened(subject);
  };
  const label = t(subject.line ? "safety.report.line" : "safety.report");
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    nameOf(subject),
    quote(subject),
    more.hasChildNodes() && more,
    h("p", { class: "note" }, t("safety.how")),
    h(
      "div",
      { class: "row" },
      blockButton(subject, () => dialog.close()),
      h("button", { class: "button", onclick: report }, icon("flag"), label),
    ),
  );
}

/** @param {Subject} subject */
const nameOf = ({ name }) => legible(name) || t("safety.nameless");

/** @param {Subject} subject */
const quote = ({ line }) => line?.text && h("blockquote", { class: "safety-quote" }, line.text);

/** @param {Subject} subject */
const isBlocked = ({ player }) => access().blocked.includes(player);

/** @param {Subject} subject @param {() => void} done */
function blockButton(subject, done) {
  const type = isBlocked(subject) ? "unblock" : "block";
  const change = async () => {
    const name = [...(subject.name ?? "").replace(/[\u2068\u2069]/g, "")].slice(0, NAME_LENGTH);
    await connection.request(type, { player: subject.player, name: name.join("") || null });
    done();
    toast(t(`safety.${type}.done`, { name: nameOf(subject) }));
  };
  return h("button", { class: "button", onclick: busyWith(change) }, t(`safety.${type}`));
}

/** @param {Subject} subject */
function askWhatHappened(subject) {
  const { box, field } = wordsField(t("safety.more"), 2);
  const topics = TOPICS.map((value) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "topic", value }),
      t(`safety.topic.${value}`),
    ),
  );
  const outcome = h("p", { class: "warning", role: "alert", hidden: true });
  const send = async () => {
    const { room, player, line } = subject;
    const topic = dialog.querySelector(":checked")?.getAttribute("value") ?? "other";
    const trouble = await sendReport({ topic, room, player, line: line?.key, text: box.value });
    if (trouble) {
      Object.assign(outcome, { textContent: `${trouble} ${t("safety.grown_up")}`, hidden: false });
      outcome.scrollIntoView({ block: "center" });
      return;
    }
    dialog.close();
    thank(subject);
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("safety.what"),
    quote(subject),
    h(
      "div",
      { class: "safety-topics", role: "radiogroup", "aria-label": t("safety.what") },
      ...topics,
    ),
    h("p", { class: "note" }, t("safety.who_reads")),
    field,
    outcome,
    h("button", { class: "button primary", onclick: busyWith(send) }, t("safety.send")),
  );
}

/** @param {Subject} subject */
function thank(subject) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("safety.thanks"),
    h("p", {}, t("safety.sent")),
    h("p", { class: "safety-advice" }, t("safety.grown_up")),
    h("p", {}, t("safety.never")),
    h(
      "div",
      { class: "row" },
      !isBlocked(subject) && blockButton(subject, close),
      h("button", { class: "button primary", onclick: close }, t("app.close")),
    ),
  );
}
