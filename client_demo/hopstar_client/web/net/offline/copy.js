/** Getting, updating and removing the copy of the app that opens with no network. */
import { DERIVED_DATABASE } from "../../base/databases.js";
import { Emitter } from "../../base/emitter.js";
import { downloaded } from "../../base/preferences.js";
import {
  fetchOffer,
  fetchParts,
  measure,
  NetworkFault,
  prune,
  removeParts,
  wholeVersions,
} from "./parts.js";
import { register, workerVersions } from "./versions.js";

/** @typedef {Awaited<ReturnType<typeof fetchOffer>>} Offer */

export const copy = {
  changed: new Emitter(),
  /** Whether there is a whole version on this device. */
  isWhole: false,
  /** Whether pages are loaded from it. */
  isInUse: false,
  /** Whether a newer one is whole too, and waits to be used. */
  hasUpdate: false,
  /** Whether the server has a download. It is null until the server has answered. @type {boolean | null} */
  isOffered: null,
  /** Of the server's version, or else of the one here. @type {Awaited<ReturnType<typeof measure>> | null} */
  size: null,
  /** Aborting it pauses the download. @type {AbortController | null} */
  fetching: null,
  /** Why the last attempt failed. @type {"network" | "full" | "storage" | null} */
  fault: null,
};

/** The player chose the download, and the browser has since removed it. */
export const isLost = () => downloaded.get() && !copy.isWhole;

/** See what is on this device. It needs no network. @param {Offer} [offer] */
export async function inspect(offer) {
  const [whole] = await wholeVersions();
  const { active, waiting } = await workerVersions();
  copy.isWhole = Boolean(whole);
  copy.isInUse = Boolean(active);
  copy.hasUpdate = Boolean(waiting) && waiting !== active;
  if (offer) copy.size = await measure(offer.manifest);
  else if (whole) copy.size ??= await measure(whole);
  copy.changed.emit();
}

/** Ask the server what it offers, and if the player has a copy, fetch what is new. */
export function refresh() {
  return attempt(async () => {
    await inspect();
    const offer = await ask();
    if (offer && downloaded.get() && copy.isWhole) await fetchVersion(offer);
  });
}

/** The player's choice. Call it straight from a tap, as a browser may ask about keeping the data. */
export function download() {
  navigator.storage?.persist().catch(() => {});
  return attempt(async () => {
    const offer = await ask();
    if (offer) await fetchVersion(offer);
  });
}

/** It needs the network, since pages are loaded from the server again. Games are not touched. */
export function remove() {
  return attempt(async () => {
    await ask();
    copy.fetching?.abort();
    await navigator.locks.request("offline", async () => {
      downloaded.set(false);
      await removeParts();
      indexedDB.deleteDatabase(DERIVED_DATABASE);
      if ((await workerVersions()).active) await register("");
    });
    await ask();
  });
}

async function ask() {
  const offer = await fetchOffer();
  copy.isOffered = Boolean(offer);
  await inspect(offer);
  return offer;
}

/** @param {NonNullable<Offer>} offer */
async function fetchVersion(offer) {
  if (copy.fetching) return;
  copy.fetching = new AbortController();
  const { signal } = copy.fetching;
  const hadChosen = downloaded.get();
  copy.changed.emit();
  try {
    // One tab at a time, or one could prune what another has just fetched.
    await navigator.locks.request("offline", { signal }, async () => {
      if (hadChosen && !downloaded.get()) return;
      await prune(offer.manifest, Object.values(await workerVersions()));
      await fetchParts(offer, () => inspect(offer), signal);
      await register(offer.manifest.version);
      downloaded.set(true);
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await inspect(offer).finally(() => {
      copy.fetching = null;
    });
  }
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  copy.fault = null;
  try {
    await work();
  } catch (error) {
    if (error instanceof NetworkFault) copy.fault = "network";
    else if (!(error instanceof DOMException)) throw error;
    else copy.fault = error.name === "QuotaExceededError" ? "full" : "storage";
  }
  copy.changed.emit();
}
