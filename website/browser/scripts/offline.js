// Has the service worker keep this page and all that it fetches. Browsers allow one only over
// HTTPS or on localhost; elsewhere this does nothing.
import { inThisLanguage, language } from "./language.js";

// The page's own pictures come first, but Python waits for them no longer than this.
const LOAD_SECONDS = 3;
const PATIENCE_SECONDS = 5;
const START_SECONDS = 1.5;
const AWAKE_SECONDS = 10;
const MANIFEST_AFTER_SECONDS = 3;

const after = (seconds) => new Promise((later) => setTimeout(later, seconds * 1000));

const loaded = new Promise((done) => (document.readyState === "complete" ? done() : addEventListener("load", done)));
const arrived = Promise.race([loaded, after(LOAD_SECONDS)]);

async function register() {
  await arrived;
  const address = new URL("../../service-worker.js", import.meta.url);
  const registering = navigator.serviceWorker.register(address, { updateViaCache: "none" });
  const claimed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
  const { active } = await registering;
  // One that is active already takes over no more pages, as after a forced reload.
  if (active?.state !== "activated" && !navigator.serviceWorker.controller) await claimed;
  return navigator.serviceWorker.ready;
}

// With the manifest a phone can add the book to its home screen. Checking it can wait too.
setTimeout(() => {
  const href = inThisLanguage("_static/book.webmanifest");
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href }));
}, MANIFEST_AFTER_SECONDS * 1000);

/** The registration, or nothing where there can be none. */
export const registered = register().catch(() => undefined);
/** The page has arrived, and the service worker, if there is to be one, sees what is fetched. */
export const inCharge = Promise.race([registered, arrived.then(() => after(PATIENCE_SECONDS))]);
const used = new Set([location.href]);

// Keeping files would compete with a later page's start of Python.
const startIsOver = new Promise((over) => {
  after(START_SECONDS).then(over);
  document.addEventListener("db-started", over);
  addEventListener("pagehide", over);
});

async function send(urls) {
  await startIsOver;
  (await registered)?.active.postMessage({ keep: urls, language });
}

export function keepOffline(urls) {
  urls.forEach((url) => used.add(url));
  if (urls.length) send(urls);
}

let woken = 0;

/** Firefox ends a service worker that has heard nothing for a while, even amid a download. */
export function keepAwake() {
  if (performance.now() - woken < AWAKE_SECONDS * 1000) return;
  woken = performance.now();
  send([]);
}

keepOffline([location.href]);
new PerformanceObserver((list) => keepOffline(list.getEntries().map(({ name }) => name))).observe({
  type: "resource",
  buffered: true,
});
// After an update, it is the new service worker that knows this page's files.
registered.then((registration) => {
  if (registration) navigator.serviceWorker.addEventListener("controllerchange", () => send([...used]));
});
