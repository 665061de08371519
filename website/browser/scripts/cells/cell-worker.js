// Runs a reader's code, in a Python that shares nothing with the activities'.
import { downloadNow, fetched, Missing, watchDownloads } from "../downloads.js";
import { packaged, prepare, Uncompiled, withPackage, withSecondTry } from "../pyodide.js";
import manifest from "./manifest.js";

const MOST_BYTES = 2 ** 29;
// Through these, code could reach the reader's saved work, or start something that can.
const OUT_OF_REACH = ["indexedDB", "caches", "cookieStore", "storage", "storageBuckets", "serviceWorker", "locks", "Worker", "BroadcastChannel"];

for (const owner of [self, navigator]) {
  for (let level = owner; level; level = Object.getPrototypeOf(level)) OUT_OF_REACH.forEach((name) => delete level[name]);
}

// A phone would end the whole tab long before WebAssembly's own limit. Refused, Python raises MemoryError.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError();
  return grow.call(this, pages);
};

const load = prepare();
const starting = withSecondTry(() => withPackage(load(packaged("cell-stdlib.zip")), "cells.marshal"));
starting.catch(() => {}); // each request reports it
let answering;
watchDownloads((download) => postMessage({ news: { download } }));

async function start(settings) {
  const pyodide = await starting;
  const given = JSON.stringify({ ...settings, libraries: manifest.libraries, tables: manifest.tables });
  const post = (news) => postMessage({ news: JSON.parse(news), fetched: fetched.splice(0) });
  const download = (name) => downloadNow(new URL(`../../${name}`, import.meta.url).href);
  return pyodide.pyimport("cells.host").start(given, post, download, pyodide.globals.get("unpack"));
}

async function carryOut({ settings, request }) {
  try {
    const answer = await (answering ??= start(settings));
    return { reply: JSON.parse(answer(JSON.stringify(request))) };
  } catch (error) {
    console.warn(error);
    if (error instanceof Missing) return { news: { fatal: "unloaded" } };
    if (error instanceof Uncompiled) return { news: { fatal: "uncompiled" } };
    // Calls through `@cache` use up the browser's stack before Python's own limit is reached.
    if (/call stack|too much recursion/i.test(error.message)) return { news: { fatal: "recursion" } };
    return { news: { fatal: error.type === "MemoryError" ? "memory" : "crashed" } };
  }
}

// One after another: the page takes all news for that of the oldest request that has no reply yet.
let answered = Promise.resolve();
onmessage = ({ data }) => {
  answered = answered.then(async () => postMessage({ ...(await carryOut(data)), fetched: fetched.splice(0) }));
};
