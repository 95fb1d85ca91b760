/** @import { PictureName } from "./icons.js" */
/** @import { Tournament } from "./tournament.js" */
import { t } from "../../base/i18n.js";
import { printable } from "../../net/identity.js";
import { shareCard } from "../../table/waiting/invitation.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";
import { busyWith } from "../../ui/refusals.js";
import { form, requiredText } from "./form.js";
import { picture } from "./icons.js";
import { isSure } from "./interventions.js";
import { entryForm, mayEnter } from "./next.js";
import { listOf } from "./words.js";

const ANNOUNCEMENT_LENGTH = 200;
const MISSING_NAMES = 5;

/** @type {Record<string, [PictureName, (tournament: Tournament) => unknown]>} */
const TOOLS = {
  start: ["play", start],
  next: ["play", (one) => one.request("tournament_start", { round: one.view.round + 1 })],
  pause: ["pause", (one) => one.request("tournament_pause", { paused: true })],
  resume: ["play", (one) => one.request("tournament_pause", { paused: false })],
  announce: ["megaphone", announce],
  finish: ["bell", finishRound],
  invite: ["link", (one) => openDialog(t("tournament.invite"), invitation(one))],
  enter: ["friends", (one) => openDialog(t("tournament.tool.enter"), entryForm(one))],
  print: ["print", () => print()],
  csv: ["download", download],
  end: ["flag", async (one) => (await isSure("end")) && one.request("tournament_end")],
};

/** The buttons with which an organiser runs it. Others get the projector and the results. @param {Tournament} tournament */
export function desk(tournament) {
  /** @param {string} name @param {string} [look] */
  const button = (name, look = "") => {
    const [icon, run] = TOOLS[name];
    const attributes = { id: `tool-${name}`, class: `button ${look}` };
    const onclick = busyWith(async () => run(tournament));
    return h("button", { ...attributes, onclick }, picture(icon), t(`tournament.tool.${name}`));
  };
  const tools = h("section", { class: "tournament-desk" });
  return tournament.part(tools, () => {
    const [main, ...others] = toolsFor(tournament);
    tools.dataset.count = String(1 + others.filter(Boolean).length);
    // A tab of its own, so that the teacher's desk stays here while the wall shows the boards.
    const wall = { class: "button", href: `/#/projector/${tournament.code}`, target: "_blank" };
    if (!tournament.isOrganiser && tournament.view.status !== "ended") return [];
    return [
      main && button(main, "primary large"),
      h("a", wall, picture("screen"), t("tournament.tool.projector")),
      ...others.map((name) => name && button(name)),
    ];
  });
}

/** The one that the tournament waits for, if any, and then the rest. @param {Tournament} tournament */
function toolsFor(tournament) {
  const { status, paused, club, round, rounds } = tournament.view;
  const { isArena, tablesInPlay } = tournament;
  if (status === "ended") return [null, "print", "csv"];
  const enter = mayEnter(tournament) && "enter";
  if (status === "waiting") return ["start", "announce", enter, "end"];
  const isBetweenRounds = !isArena && !tablesInPlay.length && round < (rounds ?? 0);
  return [
    paused ? "resume" : isBetweenRounds && "next",
    !paused && "pause",
    "announce",
    !isArena && tablesInPlay.length > 0 && "finish",
    !club && "invite",
    enter,
    "print",
    "csv",
    "end",
  ];
}

/** How people come, shown to an organiser until the start. @param {Tournament} tournament */
export function gatheringCard(tournament) {
  const card = h("section", { class: "card stack tournament-gathering" });
  tournament.render(() => {
    const { status, club } = tournament.view;
    card.hidden = status !== "waiting" || !tournament.isOrganiser;
    if (card.hidden || card.firstChild) return;
    card.append(
      ...(club
        ? [h("p", {}, t("tournament.invite.club"))]
        : [h("h2", {}, t("tournament.invite")), invitation(tournament)]),
    );
  });
  return card;
}

/** @param {Tournament} tournament */
function invitation({ link, title, signal }) {
  const beside = h("p", { class: "note beside" }, t("tournament.invite.how"));
  return shareCard(
    { path: link, label: t("tournament.invite.link"), beside, message: title },
    signal,
  );
}

/** @param {Tournament} tournament */
async function start(tournament) {
  const missing = tournament.entrants.filter(({ here }) => !here);
  const names = missing.slice(0, MISSING_NAMES).map(({ player }) => tournament.nameOf(player));
  const count = missing.length - names.length;
  if (count) names.push(t("tournament.others", { count }));
  // By link, those who are not here are paired too.
  const deed = tournament.view.club ? "start" : "start_by_link";
  if (missing.length && !(await isSure(deed, { names: listOf(names) }))) return;
  await tournament.request("tournament_start");
}

/** @param {Tournament} tournament */
async function finishRound(tournament) {
  // Read before asking: if the round ends meanwhile, the answer must not finish the next one.
  const { round } = tournament.view;
  if (await isSure("finish", { round, count: tournament.tablesInPlay.length })) {
    await tournament.request("tournament_finish_round", { round });
  }
}

/** @param {Tournament} tournament */
function announce(tournament) {
  const text = requiredText({
    autofocus: true,
    enterkeyhint: "send",
    maxlength: ANNOUNCEMENT_LENGTH,
    placeholder: t("tournament.announce.example"),
  });
  const send = async () => {
    const fields = { text: printable(text.value, ANNOUNCEMENT_LENGTH) };
    await tournament.request("tournament_announce", fields);
    dialog.close();
    toast(t("tournament.announce.sent"));
  };
  const dialog = openDialog(
    t("tournament.tool.announce"),
    form(
      send,
      h("label", { class: "field" }, h("span", {}, t("tournament.announce.label")), text),
      h("button", { class: "button primary" }, t("tournament.announce.send")),
    ),
  );
}

/** @param {Tournament} tournament */
async function download(tournament) {
  const language = document.documentElement.lang;
  const { csv } = await tournament.request("tournament_export", { language });
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv;charset=utf-8" }));
  h("a", { href, download: `${tournament.title}.csv` }).click();
  tournament.signal.addEventListener("abort", () => URL.revokeObjectURL(href));
}
