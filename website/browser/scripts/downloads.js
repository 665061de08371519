// A worker's downloads. The page is told of those that succeed, to keep them offline.
import manifest from "./manifest.js";

const plainFetch = fetch;
export const fetched = [];

const REPORT_MS = 200;
const progress = { loaded: 0, total: 0 };
let report;
let reportDue;

/** Have `hear` told the bytes `loaded` and their `total`, while downloads last long enough to matter. */
export const watchDownloads = (hear) => (report = hear);

/** Adds a file to the total. The function returned is told how many of its unzipped bytes are here. */
function expect(url) {
  const [unzipped, zipped] = manifest.sizes[url.split("/").pop()] ?? [1, 0];
  let counted = 0;
  progress.total += zipped;
  return (arrived) => {
    const loaded = Math.floor(zipped * Math.min(1, arrived / unzipped));
    progress.loaded += loaded - counted;
    counted = loaded;
    reportDue ??= setTimeout(() => ((reportDue = undefined), report?.(progress)), REPORT_MS);
  };
}

export class Missing extends Error {}

/** The address of a file in one of the manifest's folders. */
export const address = (folder, name = "") => new URL(`../${manifest.folders[folder]}/${name}`, import.meta.url).href;

export async function download(url, options) {
  const response = await plainFetch(url, options).catch(() => null);
  if (!response?.ok) throw new Missing(url);
  fetched.push(url);
  return response;
}

/** A response whose content is counted as progress while it arrives. */
export async function counted(url, options) {
  const count = expect(url);
  const fail = () => (count(Infinity), Promise.reject(new Missing(url)));
  const response = await download(url, options).catch(fail);
  // The service worker's copy is no download, and may bring compiled code, which a new response would lose.
  if (response.headers.has("Kept")) return count(Infinity), response;
  const reader = response.body.getReader();
  let arrived = 0;
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read().catch(fail);
      count(done ? Infinity : (arrived += value.length));
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  return new Response(body);
}

export async function script(url) {
  const count = expect(url);
  const module = await import(url).catch(() => Promise.reject(new Missing(url)));
  count(Infinity);
  fetched.push(url);
  return module;
}

export async function bytes(url, options) {
  const response = await counted(url, options);
  return new Uint8Array(await response.arrayBuffer().catch(() => Promise.reject(new Missing(url))));
}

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
