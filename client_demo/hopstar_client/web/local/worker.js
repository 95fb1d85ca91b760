/**
 * The worker in which `hopstar_server.local` runs. Its name is that of the profile's database.
 * A message in text is the protocol's, either way. Any other is a call of the worker itself.
 */
import { recall, remember } from "./derived.js";
import { FOLDER, fetchFile, fetchSource, importPyodide } from "./runtime.js";
import { Shelf } from "./shelf.js";

const OURS = "/hopstar.zip";
const PACKAGES = "/packages";

const shelf = new Shelf(self.name);

/** Python takes a reason in place of an exception. @param {unknown} error */
function reasonFor(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const reason = isFull ? "storage_full" : "storage_failed";
  // A CPU's move has no request to refuse.
  postMessage({ trouble: reason });
  return reason;
}

const logs = {
  /** @param {string} code @param {number} first */
  read: (code, first) => shelf.read(code, first).catch(reasonFor),
  /** @param {string} code @param {number} first @param {Uint8Array[]} entries */
  add: (code, first, entries) => shelf.add(code, first, entries).catch(reasonFor),
};

async function start() {
  const [{ source, edition }, wheel, kept] = await Promise.all([
    fetchSource(),
    fetchFile("msgspec.whl"),
    recall("bytecode"),
  ]);
  const { loadPyodide } = await importPyodide();
  const python = await loadPyodide({
    indexURL: FOLDER,
    // Ahead of Python's own library, which it would otherwise compile as it starts.
    env: { PYTHONPATH: `${OURS}:${PACKAGES}` },
    fsInit: (/** @type {any} */ files) =>
      files.writeFile(OURS, kept?.edition === edition ? kept.zip : new Uint8Array(source)),
  });
  python.unpackArchive(wheel, "zip", { extractDir: PACKAGES });
  python.runPython("import importlib; importlib.invalidate_caches()");
  const send = (/** @type {string} */ text) => postMessage(text);
  const node = python.pyimport("hopstar_server.local.browser").start(logs, send);
  shelf.changes.onmessage = ({ data }) => node.changed(data);

  const compile = async () => {
    const zip = python.pyimport("hopstar_server.local.bytecode").compile_loaded().toJs();
    await remember({ bytecode: { edition, zip }, edition });
  };
  /** @type {Record<string, (code: string) => Promise<unknown>>} */
  const calls = { compile, describe: node.describe };
  return { receive: node.receive, calls };
}

const starting = start();
starting.catch((error) => postMessage({ failure: String(error) }));

self.onmessage = async ({ data }) => {
  const node = await starting.catch(() => null);
  if (typeof data === "string") return node?.receive(data);
  try {
    postMessage({ id: data.id, result: await node?.calls[data.call](data.code) });
  } catch (error) {
    postMessage({ id: data.id, error: String(error) });
  }
};
