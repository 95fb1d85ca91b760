/**
 * The few browser globals that `base/` uses as it loads, and a `fetch` that reads the client's own
 * files. Import this before any module that needs strings or saved data.
 */
import { readFile } from "node:fs/promises";

export const stored = new Map();

const globals = {
  navigator: { languages: ["en-GB"] },
  addEventListener() {},
  matchMedia: () => ({ matches: false, addEventListener() {} }),
  getComputedStyle: () => ({ getPropertyValue: () => "" }),
  document: {
    documentElement: { dataset: {} },
    addEventListener() {},
    // Finding a style sheet's link makes `loadBundle` fetch only the strings.
    querySelector: (selector) => (selector.startsWith("link") ? {} : null),
  },
  history: {
    state: null,
    replaceState(state) {
      this.state = state;
    },
  },
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  },
  fetch: async (path) => new Response(await readFile(new URL(import.meta.resolve(`#web${path}`)))),
};

for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}
