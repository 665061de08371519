// A worker's downloads. The page is told of those that succeed, to keep them offline.
import manifest from "./manifest.js";

const plainFetch = fetch;
export const fetched = [];

export class Missing extends Error {}

/** The address of a file in one of the manifest's folders. */
export const address = (folder, name = "") => new URL(`../${manifest.folders[folder]}/${name}`, import.meta.url).href;

export async function download(url, options) {
  const response = await plainFetch(url, options).catch(() => null);
  if (!response?.ok) throw new Missing(url);
  fetched.push(url);
  return response;
}

export async function script(url) {
  const module = await import(url).catch(() => Promise.reject(new Missing(url)));
  fetched.push(url);
  return module;
}

export const bytes = async (url, options) => new Uint8Array(await (await download(url, options)).arrayBuffer());

/** For Python, which cannot wait in the middle of an import. It gives nothing if the download fails. */
export function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {}
  if (request.status !== 200) return undefined;
  fetched.push(url);
  return request.response;
}

self.downloadNow = downloadNow;
// Pyodide's own downloads are reported too.
self.fetch = (url, options) => download(String(url), options);
