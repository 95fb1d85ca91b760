/** @import { ChatLine } from "../../net/protocol.js" */
/** @import { Account, Desk, Filed, Scene } from "./desk.js" */
import { hasString, t } from "../../base/i18n.js";
import { keptDraft } from "../../base/navigation.js";
import { choiceGroup } from "../../ui/choice.js";
import { colorName } from "../../ui/colors.js";
import { fill, h } from "../../ui/dom.js";
import { attempt } from "../../ui/refusals.js";
import { button, keep, nameOf, note, paged, when, who } from "./parts.js";
import { askToBan, askToClose } from "./sanctions.js";

/** @param {Desk} desk */
export async function reports(desk) {
  const shown = h("div");
  const isDealt = () => Boolean(keptDraft()?.dealt);
  const draw = async () => {
    const dealt = isDealt();
    const cards = await paged(
      (before) => desk.ask("reports", { dealt, before }),
      (filed) => card(desk, filed, () => shown.querySelector("article") || draw()),
      h("div", { class: "stack" }),
      t("operator.reports.none"),
    );
    if (dealt === isDealt()) fill(shown, cards);
  };
  const which = choiceGroup({
    name: "dealt",
    label: t("operator.reports.kept"),
    choices: [false, true].map((value) => ({
      value,
      label: t(value ? "operator.reports.dealt" : "operator.reports.open"),
    })),
    value: isDealt(),
    onChange: (dealt) => {
      keep({ dealt });
      attempt(draw());
    },
  });
  await draw();
  return [which, shown];
}

/** @param {Desk} desk @param {Filed} filed @param {() => unknown} removed */
function card(desk, { report, number, made_at, dealt_at, account }, removed) {
  const { topic, reporter, subject, scene, text } = account;
  const mark = async () => {
    await desk.ask("mark", { reports: [report], dealt: !dealt_at });
    element.remove();
    desk.changed.emit();
    await removed();
  };
  /** @type {HTMLElement} */
  const element = h(
    "article",
    { class: "card stack operator-report", "data-topic": topic },
    h("div", {}, h("h2", {}, t(`operator.topic.${topic}`)), note(`#${number}`, when(made_at))),
    h(
      "dl",
      {},
      ...(topic === "problem" ? [] : fact("about", who(subject))),
      ...fact("from", who(reporter)),
      ...(text ? fact("text", h("q", {}, text)) : []),
      ...evidence(account),
    ),
    scene && room(scene, account),
    client(account),
    h(
      "div",
      { class: "row" },
      subject && button(t("operator.ban"), async () => askToBan(desk, subject)),
      scene && button(t("operator.close"), async () => askToClose(desk, scene.room)),
      button(t(dealt_at ? "operator.reports.reopen" : "operator.reports.done"), mark, "primary"),
    ),
  );
  return element;
}

/** @param {string} name @param {Node | string} value */
const fact = (name, value) => [h("dt", {}, t(`operator.fact.${name}`)), h("dd", {}, value)];

/** What the server itself saw, as against what the reporter says. @param {Account} account */
function evidence({ subject, scene, line }) {
  const said = scene?.chat.find(({ key }) => key === line);
  if (said) return fact("line", h("mark", {}, wordsOf(said)));
  if (line) return fact("line", t("operator.line_gone"));
  const present = [...(scene?.seats ?? []), ...(scene?.chat ?? [])];
  const isUnseen = subject && !present.some(({ player }) => player === subject.player);
  return isUnseen ? fact("note", t("operator.not_seen")) : [];
}

/** @param {ChatLine} line */
function wordsOf({ text, phrase }) {
  return text ?? (hasString(`chat.phrase.${phrase}`) ? t(`chat.phrase.${phrase}`) : `${phrase}`);
}

/** @param {Scene} scene @param {Account} account */
function room(scene, { subject }) {
  const seats = scene.seats.map(({ kind, color, player, name = null }) =>
    h(
      "li",
      {},
      `${colorName(color)}: `,
      player ? who({ player, name }) : t(`operator.seat.${kind}`),
    ),
  );
  const chat = scene.chat.map((line) =>
    h(
      "li",
      { "data-subject": line.player === subject?.player },
      note(h("bdi", {}, nameOf(line)), h("code", {}, line.player.slice(0, 6)), when(line.at)),
      h("bdi", {}, wordsOf(line)),
    ),
  );
  const kind = scene.club ? "club" : scene.public ? "public" : "private";
  return h(
    "details",
    {},
    h("summary", {}, t("operator.room", { count: chat.length })),
    note(
      h("a", { href: `/#/replay/${scene.room}/${scene.ply}`, target: "_blank" }, scene.room),
      scene.game,
      t(`operator.room.${kind}`),
      t(`operator.room.${scene.status}`, { count: scene.ply }),
    ),
    h("ul", {}, ...seats),
    chat.length > 0 && h("ol", { class: "operator-chat" }, ...chat),
  );
}

/** @param {Account} account */
function client({ topic, version, page, browser, language, screen, scene }) {
  return h(
    "details",
    { open: topic === "problem" },
    h("summary", {}, t("operator.client")),
    note(`Hopstar ${version}`, page, language, screen),
    note(browser),
    topic === "problem" && scene && note(h("code", {}, scene.position)),
  );
}
