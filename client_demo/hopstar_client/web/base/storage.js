import { Emitter } from "./emitter.js";

// The format's version is in the key, so a newer client's data is never read or overwritten.
const PREFIX = "hopstar.v1.";

/** The first profile, whose id is empty, has the plain keys. @param {string} profile */
const prefixOf = (profile) => (profile ? `${PREFIX}@${profile}.` : PREFIX);

/**
 * Remove all of a profile's values, also those whose modules have not been loaded.
 * @param {string} profile @param {string[]} spared The names of values that all profiles share.
 */
export function clearProfile(profile, spared) {
  const prefix = prefixOf(profile);
  /** @param {string} key */
  const isOwn = (key) => {
    const [name] = key.slice(prefix.length).split(".");
    return key.startsWith(prefix) && !name.startsWith("@") && !spared.includes(name);
  };
  const kept = Object.entries(history.state ?? {}).filter(([key]) => !isOwn(key));
  history.replaceState(Object.fromEntries(kept), "");
  try {
    for (const key of Object.keys(localStorage).filter(isOwn)) localStorage.removeItem(key);
  } catch {
    // Storage is disabled, so the history entry had them all.
  }
}

/**
 * One value that this browser keeps. Where storage is disabled or full, the value lives in the
 * tab's history entry, which still outlasts a reload.
 * @template T
 */
export class Saved {
  /** The value was set, in this tab or another. */
  changed = new Emitter();
  #key;
  #fallback;
  #accepts;
  /** @type {string | null} */
  #unstored;

  /**
   * @param {string} name @param {T} fallback @param {(value: any) => boolean} accepts
   * @param {string} [profile] Whose it is, unless everybody on this device shares it.
   */
  constructor(name, fallback, accepts, profile = "") {
    this.#key = prefixOf(profile) + name;
    this.#fallback = fallback;
    this.#accepts = accepts;
    this.#unstored = history.state?.[this.#key] ?? null;
    addEventListener("storage", ({ key }) => {
      if (key === this.#key || key === null) this.changed.emit();
    });
  }

  /** @returns {T} */
  get() {
    return this.#parse(this.#unstored ?? this.#stored()) ?? this.#fallback;
  }

  /** @param {T} value */
  set(value) {
    const text = JSON.stringify(value);
    try {
      const old = this.#stored();
      if (old !== null && this.#parse(old) === undefined) {
        localStorage.setItem(`${this.#key}.unreadable`, old);
      }
      localStorage.setItem(this.#key, text);
      if (this.#unstored !== null) this.#keepInTab(null);
    } catch {
      this.#keepInTab(text);
    }
    this.changed.emit();
  }

  /** @param {string | null} text */
  #keepInTab(text) {
    this.#unstored = text;
    try {
      history.replaceState({ ...history.state, [this.#key]: text }, "");
    } catch {
      // Safari refuses a burst of these. The value is still in memory.
    }
  }

  #stored() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  /** @param {string | null} text @returns {T | undefined} */
  #parse(text) {
    try {
      const value = JSON.parse(text ?? "");
      return this.#accepts(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }
}
