// Keeps the pages that the reader has opened, all from one edition of the site.
// The build puts EDITION before this: {files: {address: [hash, bytes]}, languages: {code: {folder, always: [address]}}, devicePage, python: [address]}.

const HOME = new URL("./", location).href;
const CACHE = `five-dice ${HOME}`;
const LANGUAGES = Object.values(EDITION.languages);
const ENGLISH = EDITION.languages.en;
const PATIENCE_SECONDS = 3;
const AT_ONCE = 4;

/** The edition's name for what `url` asks for. A file with a version in its query needs that query. */
function nameOf(url) {
  const { origin, pathname, search } = new URL(url);
  const path = `${origin}${pathname}`.replace(/\/$/, "/index.html");
  if (!path.startsWith(HOME)) return undefined;
  const name = decodeURI(path.slice(HOME.length));
  return [name + search, name].find((candidate) => Object.hasOwn(EDITION.files, candidate));
}

// A key holds the content's hash, so that two editions can share the cache during an update. An
// asset's address has one already, and Chromium keeps compiled code only under a file's own address.
const keyOf = (name) => HOME + (name.startsWith("assets/") ? name : `?${new URLSearchParams({ name, hash: EDITION.files[name][0] })}`);
const nameIn = (key) => new URL(key).searchParams.get("name") ?? key.slice(HOME.length);
const withoutVersion = (name) => name.replace(/-[0-9a-f]{12}\/|\?.*/g, "");

const languageOf = (name) => LANGUAGES.findLast(({ folder }) => name.startsWith(folder));
const isShared = (name) => /^assets\/(?!search-|cells-)/.test(name);
const bookIn = (language) => Object.keys(EDITION.files).filter((name) => isShared(name) || languageOf(name) === language);
// The key that says that the reader has asked for all of it.
const wholeKeyOf = ({ folder }) => `${HOME}${folder}?whole-book`;

const keeping = new Map();
// The responses of Python's files that are on their way. Only clones of them are read.
const arriving = new Map();

/** A host may have redirected page.html to page, and a redirected response cannot answer a link. */
function asCopy(content, response) {
  const copy = new Response(content, response);
  copy.headers.set("Kept", "yes"); // so that nobody counts it as a download
  return copy;
}

async function fetchInto(cache, name) {
  // The browser's own cache spares the download, unless it holds another edition's file.
  const checked = (mode) => fetch(HOME + name, { integrity: EDITION.files[name][0], cache: mode });
  const response = await checked("force-cache").catch(() => checked("reload"));
  await cache.put(keyOf(name), asCopy(response.body, response));
}

async function keepIfWhole(name, response) {
  const content = await response.arrayBuffer();
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
  if (`sha256-${hash}` !== EDITION.files[name][0]) return;
  await (await caches.open(CACHE)).put(keyOf(name), asCopy(content, response));
}

/** One download serves every page that asks meanwhile, and goes on if the reader leaves them. */
async function python(event, name) {
  const copy = !arriving.has(name) && (await copyOf(name));
  if (copy) return copy;
  if (!arriving.has(name)) {
    const response = fetch(HOME + name, { priority: "low" });
    const kept = response.then((arrived) => keepIfWhole(name, arrived.clone()));
    arriving.set(name, { response, over: kept.catch(() => {}).finally(() => arriving.delete(name)) });
  }
  const { response, over } = arriving.get(name);
  event.waitUntil(over);
  return (await response).clone();
}

async function keep(name) {
  await arriving.get(name)?.over;
  const cache = await caches.open(CACHE);
  if (await cache.match(keyOf(name))) return;
  if (!keeping.has(name)) keeping.set(name, fetchInto(cache, name).finally(() => keeping.delete(name)));
  await keeping.get(name);
}

async function keepAll(names, each = () => {}) {
  const left = names.values();
  const lane = async () => {
    for (const name of left) await keep(name).then(() => each(name));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

const keptKeys = async () => (await (await caches.open(CACHE)).keys()).map(({ url }) => url);

/** Fetch this edition of all that is kept. If that fails, the old edition stays whole and in charge. */
async function install() {
  const keys = await keptKeys();
  const kept = new Set(keys.map(nameIn).map(withoutVersion));
  const whole = LANGUAGES.filter((language) => keys.includes(wholeKeyOf(language))).flatMap(bookIn);
  const again = Object.keys(EDITION.files).filter((name) => kept.has(withoutVersion(name)));
  // Another edition may divide the package into other packs.
  const packs = again.some((name) => EDITION.python.includes(name)) ? EDITION.python : [];
  // At the first visit Python waits for this worker, and the page has it keep all that later.
  if (keys.length) await keepAll([...ENGLISH.always, ...whole, ...again, ...packs]);
  await skipWaiting();
}

async function dropOtherEditions() {
  const cache = await caches.open(CACHE);
  const current = new Set([...LANGUAGES.map(wholeKeyOf), ...Object.keys(EDITION.files).map(keyOf)]);
  await Promise.all((await keptKeys()).filter((key) => !current.has(key)).map((key) => cache.delete(key)));
  await clients.claim();
}

const copyOf = (name) => caches.match(keyOf(name), { cacheName: CACHE }).catch(() => undefined);

/** The page that says that `name` is not kept: in the same language, if that one is kept itself. */
async function devicePageFor(name) {
  const own = languageOf(name).folder + EDITION.devicePage;
  return (await copyOf(own)) ? own : EDITION.devicePage;
}

/** A page comes from the network if that answers in time, so that an update shows at once. */
async function page(request, name) {
  const fresh = fetch(request, { cache: "no-cache" });
  const copy = await copyOf(name);
  if (!copy) return fresh.catch(async () => Response.redirect(`${HOME}${await devicePageFor(name)}#not-kept`));
  const impatient = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_SECONDS * 1000, copy));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy), () => copy), impatient]);
}

/** Report how much of the book is kept, and with `fetchRest` fetch the rest meanwhile. */
async function wholeBook(port, fetchRest, language) {
  const names = bookIn(language);
  const keys = new Set(await keptKeys());
  const lacking = names.filter((name) => !keys.has(keyOf(name)));
  const size = (some) => some.reduce((sum, name) => sum + EDITION.files[name][1], 0);
  const progress = { all: size(names), left: size(lacking) };
  try {
    if (fetchRest) {
      await keepAll(lacking, (name) => port.postMessage({ ...progress, left: (progress.left -= size([name])) }));
      await (await caches.open(CACHE)).put(wholeKeyOf(language), new Response());
    }
    port.postMessage({ ...progress, done: true });
  } catch (error) {
    port.postMessage({ ...progress, done: true, error: error.name });
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherEditions()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.method === "GET" && nameOf(request.url);
  if (!name) return;
  if (request.mode === "navigate") event.respondWith(page(request, name));
  else if (EDITION.python.includes(name) && request.cache !== "reload") event.respondWith(python(event, name));
  else event.respondWith(copyOf(name).then((copy) => copy ?? fetch(request)));
});

addEventListener("message", (event) => {
  const { data, ports } = event;
  const language = EDITION.languages[data.language] ?? ENGLISH;
  if (data.keep) event.waitUntil(Promise.allSettled([...data.keep.map(nameOf).filter(Boolean), ...language.always].map(keep)));
  else event.waitUntil(wholeBook(ports[0], data.fetchRest, language));
});
