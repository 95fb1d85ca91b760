import { PROFILE } from "./profiles.js";
import { Saved } from "./storage.js";

export const LANGUAGES = { ja: "日本語", en: "English" };
export const THEMES = ["auto", "light", "dark"];

/** @param {unknown} code */
const isSupported = (code) => typeof code === "string" && Object.hasOwn(LANGUAGES, code);
const browserLanguage = navigator.languages.map((tag) => tag.split("-")[0]).find(isSupported);

export const language = new Saved("language", browserLanguage ?? "en", isSupported);
export const theme = new Saved("theme", "auto", (name) => THEMES.includes(name));
export const sound = new Saved("sound", false, (on) => typeof on === "boolean");
/** Whether this browser has the download for playing with no network. */
export const downloaded = new Saved("downloaded", false, (has) => typeof has === "boolean");
/** Whether the person wants notifications on this device, and when they last said. */
export const notified = new Saved(
  "notified",
  { on: false, at: 0 },
  ({ on, at }) => typeof on === "boolean" && Number.isFinite(at),
  PROFILE,
);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const prefersReducedMotion = () => reducedMotion.matches;

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const root = document.documentElement;
  const automatic = darkScheme.matches ? "dark" : "light";
  root.dataset.theme = theme.get() === "auto" ? automatic : theme.get();
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}

applyTheme();
theme.changed.on(applyTheme);
darkScheme.addEventListener("change", applyTheme);
