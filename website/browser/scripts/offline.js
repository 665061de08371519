// Has the service worker keep this page and all that it fetches. Browsers allow one only over
// HTTPS or on localhost; elsewhere this does nothing.
import { inThisLanguage, language } from "./language.js";

// Keeping a file reads it again, which must not slow the page's own start.
const BEGIN_AFTER_SECONDS = 2;
const MANIFEST_AFTER_SECONDS = 3;

async function register() {
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  if (!navigator.serviceWorker.controller) await new Promise((later) => setTimeout(later, BEGIN_AFTER_SECONDS * 1000));
  await navigator.serviceWorker.register(new URL("../../service-worker.js", import.meta.url), { updateViaCache: "none" });
  return navigator.serviceWorker.ready;
}

// With the manifest a phone can add the book to its home screen. Checking it can wait too.
setTimeout(() => {
  const href = inThisLanguage("_static/book.webmanifest");
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href }));
}, MANIFEST_AFTER_SECONDS * 1000);

/** The registration, or nothing where there can be none. */
export const registered = register().catch(() => undefined);
const used = new Set([location.href]);

async function send(urls) {
  (await registered)?.active.postMessage({ keep: urls, language });
}

export function keepOffline(urls) {
  urls.forEach((url) => used.add(url));
  if (urls.length) send(urls);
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
