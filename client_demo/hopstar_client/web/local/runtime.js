/** The files that Python starts from. The service worker has them. */

export const FOLDER = "/offline/";
const PYODIDE = `${FOLDER}pyodide.mjs`;

/** @param {string} name */
export async function fetchFile(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name} could not be fetched: ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<{version: string, loadPyodide(options: object): Promise<any>}>} */
export const importPyodide = () => import(PYODIDE);

/** Our own Python, and a name for it and its interpreter, which bytecode must match. */
export async function fetchSource() {
  const [source, { version }] = await Promise.all([fetchFile("hopstar.zip"), importPyodide()]);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", source));
  return { source, edition: `${version} ${digest.join()}` };
}
