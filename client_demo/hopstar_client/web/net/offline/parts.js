/**
 * The downloaded copy of the app, in Cache Storage: a manifest for each version, and the parts that
 * the manifests name. Versions share the parts that are the same. `sw.js` reads them.
 */

/**
 * @typedef {{sha256: string, bytes: number, gzipped: number}} Part
 * @typedef {{version: string, packs: {parts: Part[]}[]}} Manifest
 */

const CACHE = "hopstar.v1.offline";
const VERSIONS = "/offline/versions/";
/** The server gives up on a response after about a minute. */
const PART_MS = 70_000;
const MANIFEST_MS = 15_000;

/** @param {Part} part */
const pathOf = (part) => `/offline/parts/${part.sha256}`;
/** @param {Manifest} manifest */
const partsOf = (manifest) => manifest.packs.flatMap((pack) => pack.parts);
/** @param {Part[]} parts */
const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.gzipped, 0);
/** @param {Cache} cache */
const pathsIn = async (cache) => (await cache.keys()).map(({ url }) => new URL(url).pathname);

/** The server could not be reached, or did not send what it should. */
export class NetworkFault extends Error {}

/**
 * What the server offers, or null if it has no download.
 * @returns {Promise<{manifest: Manifest, response: Response} | null>}
 */
export function fetchOffer() {
  return fetching("/offline/manifest.json", MANIFEST_MS, {}, async (response) =>
    response.status === 404 ? null : { manifest: await response.clone().json(), response },
  );
}

/** The bytes to fetch in all, those yet to fetch, and the room that all take. @param {Manifest} manifest */
export async function measure(manifest) {
  const parts = partsOf(manifest);
  return {
    total: sizeOf(parts),
    left: sizeOf(await missingParts(manifest)),
    stored: parts.reduce((sum, part) => sum + part.bytes, 0),
  };
}

/** The versions of which nothing is missing. @returns {Promise<Manifest[]>} */
export async function wholeVersions() {
  const whole = [];
  for (const manifest of await storedManifests()) {
    if (!(await missingParts(manifest)).length) whole.push(manifest);
  }
  return whole;
}

/**
 * Fetch what is missing of a version. What has come stays, however this ends.
 * @param {{manifest: Manifest, response: Response}} offer
 * @param {() => Promise<void>} onPart @param {AbortSignal} signal
 */
export async function fetchParts({ manifest, response }, onPart, signal) {
  const cache = await caches.open(CACHE);
  await cache.put(VERSIONS + manifest.version, response.clone());
  for (const part of await missingParts(manifest)) {
    signal.throwIfAborted();
    const options = /** @type {const} */ ({ cache: "no-store", signal });
    const body = await fetching(pathOf(part), PART_MS, options, (sent) => sent.arrayBuffer());
    if ((await sha256(body)) !== part.sha256) throw new NetworkFault(`${pathOf(part)} is wrong.`);
    await cache.put(pathOf(part), new Response(body));
    await onPart();
  }
}

/** Remove all that is not of these versions. @param {Manifest} wanted @param {unknown[]} inUse */
export async function prune(wanted, inUse) {
  const kept = [wanted, ...(await storedManifests()).filter((one) => inUse.includes(one.version))];
  const needed = kept.flatMap((one) => [VERSIONS + one.version, ...partsOf(one).map(pathOf)]);
  const cache = await caches.open(CACHE);
  for (const path of await pathsIn(cache)) if (!needed.includes(path)) await cache.delete(path);
}

export const removeParts = () => caches.delete(CACHE);

/** @returns {Promise<Manifest[]>} */
async function storedManifests() {
  const cache = await caches.open(CACHE);
  const paths = (await pathsIn(cache)).filter((path) => path.startsWith(VERSIONS));
  const found = await Promise.all(
    paths.map(async (path) => (await cache.match(path, { ignoreVary: true }))?.json()),
  );
  return found.filter(Boolean);
}

/** @param {Manifest} manifest */
async function missingParts(manifest) {
  const present = await pathsIn(await caches.open(CACHE));
  return partsOf(manifest).filter((part) => !present.includes(pathOf(part)));
}

/**
 * A fetch with a limit on its time, body included, as a bad network hangs more often than it fails.
 * @template T
 * @param {string} path @param {number} ms @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 */
async function fetching(path, ms, options, read) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ms);
  options.signal?.addEventListener("abort", () => limit.abort(), { signal: limit.signal });
  try {
    return await read(await fetch(path, { ...options, signal: limit.signal }));
  } catch (cause) {
    throw new NetworkFault(`Could not fetch ${path}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {ArrayBuffer} body */
async function sha256(body) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
