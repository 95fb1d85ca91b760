import { t } from "../base/i18n.js";
import { LANGUAGES, language, sound } from "../base/preferences.js";
import { PROFILE, profiles } from "../base/profiles.js";
import { playTune } from "../base/sound.js";
import { isLocal } from "../net/room.js";
import { connection, playerName } from "../net/session.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { profileName } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { openReport } from "../ui/report.js";
import { openFamily, openSettings } from "../ui/settings.js";

/** @param {string | null} room The one that the page is about. @param {AbortSignal} signal */
export function drawHeaderAndFooter(room, signal) {
  document
    .querySelector("body > header")
    ?.replaceChildren(
      h(
        "a",
        { class: "brand", href: "/" },
        h("img", { src: "/icon.svg", alt: "", width: 30, height: 30 }),
        h("span", {}, "Hopstar"),
      ),
      personButton(signal),
      languageButton(),
      soundButton(signal),
      h(
        "button",
        { class: "quiet", "aria-label": t("settings.title"), onclick: openSettings },
        icon("sliders"),
      ),
    );
  const version = h("span", { class: "version" });
  document
    .querySelector("body > footer")
    ?.replaceChildren(
      version,
      h("a", { href: "/#/changes" }, t("app.changes")),
      h("a", { href: "/#/help" }, t("app.help")),
      h("button", { class: "link", onclick: openReport }, t("report.title")),
    );
  // With the download, only a server's room is held up by a lost connection.
  followConnection(version, !connection.local || Boolean(room && !isLocal(room)), signal);
}

/** Who is playing, on a device that several people share. @param {AbortSignal} signal */
function personButton(signal) {
  const name = h("bdi");
  const button = h(
    "button",
    { class: "person", title: t("app.family"), onclick: openFamily },
    name,
  );
  const draw = () => {
    button.hidden = profiles.get().length < 2;
    setText(name, profileName(playerName.get(), profiles.get().indexOf(PROFILE)));
  };
  draw();
  profiles.changed.on(draw, signal);
  playerName.changed.on(draw, signal);
  return button;
}

function languageButton() {
  const other = document.documentElement.lang === "ja" ? "en" : "ja";
  const onclick = () => language.set(other);
  return h("button", { id: "language", class: "quiet", lang: other, onclick }, LANGUAGES[other]);
}

/** @param {AbortSignal} signal */
function soundButton(signal) {
  const onclick = () => {
    sound.set(!sound.get());
    playTune("turn");
  };
  const button = h("button", { class: "quiet", "aria-label": t("app.sound"), onclick });
  const draw = () => {
    button.setAttribute("aria-pressed", String(sound.get()));
    button.replaceChildren(icon(sound.get() ? "sound" : "mute"));
  };
  draw();
  sound.changed.on(draw, signal);
  return button;
}

function whyOffline() {
  if (connection.refusal === "server_full") return t("app.full");
  return t(connection.refusal === "too_many_connections" ? "app.crowded" : "app.offline");
}

/** @param {HTMLElement} version @param {boolean} isNeeded @param {AbortSignal} signal */
function followConnection(version, isNeeded, signal) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("connection"));
  const draw = () => {
    const offline = connection.status === "offline";
    if (banner.textContent && !offline) toast(t("app.online"));
    const text = offline && isNeeded ? whyOffline() : "";
    if (banner.textContent !== text) banner.textContent = text;
    version.textContent = `Hopstar ${connection.greeting?.version ?? ""}`;
  };
  draw();
  connection.changed.on(draw, signal);
}
