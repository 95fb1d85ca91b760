/**
 * A bundle is a folder with `style.css` and a file of strings for each language. It is fetched
 * when a screen first needs it.
 */
import { language } from "./preferences.js";

/** @type {Set<string>} */
const bundles = new Set();
/** @type {Map<string, Promise<unknown>>} */
const fetches = new Map();
/** @type {Record<string, Record<string, string>>} */
const strings = {};
let current = language.get();

/** @param {string} bundle Its folder, such as "table". */
export async function loadBundle(bundle) {
  bundles.add(bundle);
  try {
    await Promise.all([loadStyle(bundle), loadStrings(bundle, current)]);
  } catch (error) {
    // Otherwise `loadLanguage` would fail on it for every other screen.
    bundles.delete(bundle);
    throw error;
  }
}

/** Change to the preferred language, once every bundle in use has its strings in it. */
export async function loadLanguage() {
  const wanted = language.get();
  if (wanted !== current) await Promise.all([...bundles].map((one) => loadStrings(one, wanted)));
  if (wanted !== language.get()) return;
  current = wanted;
  document.documentElement.lang = wanted;
}

/** @param {string} key */
export function hasString(key) {
  return strings[current]?.[key] !== undefined;
}

/**
 * The text for `key`, with each `{name}` filled in. A `count` of 1 picks `key.one` if it exists.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const known = strings[current] ?? {};
  const text = (values.count === 1 && known[`${key}.one`]) || known[key];
  if (text === undefined) console.error(`No string for ${key} in ${current}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} bundle @param {string} code */
function loadStrings(bundle, code) {
  return once(`/${bundle}/${code}.json`, async (path) => {
    const loaded = await (await fetch(path)).json();
    strings[code] = { ...strings[code], ...loaded };
  });
}

/** @param {string} bundle */
function loadStyle(bundle) {
  return once(`/${bundle}/style.css`, async (href) => {
    if (document.querySelector(`link[href="${href}"], link[data-linked~="${href}"]`)) return;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        link.remove();
        reject(new Error(`Could not load ${href}`));
      };
      document.head.append(link);
    });
  });
}

/** @param {string} path @param {(path: string) => Promise<unknown>} load */
function once(path, load) {
  const loading = fetches.get(path) ?? load(path);
  fetches.set(path, loading);
  loading.catch(() => fetches.delete(path));
  return loading;
}
