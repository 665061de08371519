// The worker's downloads. A failed one is named, and the page is told of the others.
import manifest from "./manifest.js";

const plainFetch = fetch;
export const fetched = [];

export class Missing extends Error {}

/** The address of a file in one of the manifest's folders. */
export const address = (folder, name = "") => new URL(`../${manifest.folders[folder]}/${name}`, import.meta.url).href;
const fileName = (url) => url.split("/").pop();

export async function download(url, options) {
  const response = await plainFetch(url, options).catch(() => null);
  if (!response?.ok) throw new Missing(fileName(url));
  fetched.push(url);
  return response;
}

export async function script(url) {
  const module = await import(url).catch(() => Promise.reject(new Missing(fileName(url))));
  fetched.push(url);
  return module;
}

export const bytes = async (url, options) => new Uint8Array(await (await download(url, options)).arrayBuffer());

// Pyodide's own downloads are named and reported too.
self.fetch = (url, options) => download(String(url), options);
