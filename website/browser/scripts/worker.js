// Runs the project's wheel in Pyodide, away from the page's own thread.
import { address, bytes, fetched, Missing, watchDownloads } from "./downloads.js";
import { get } from "idb-keyval";
import { keepNewTables, restoreTable } from "./kept-tables.js";
import manifest from "./manifest.js";
import { TABLES, Uncompiled, withSecondTry } from "./pyodide.js";
import { install, SNAPSHOT_KEY, startAfresh, startFrom } from "./python.js";
import { snapshots } from "./shelves.js";

const CATALOGUE = "/tmp/catalogue.mo";
const KEPT = "kept/";
const SOLVERS = "solvers";

let wantsSnapshot = false;
watchDownloads((download) => postMessage({ download }));

/** Python from the snapshot, if there is one that works. */
async function restore() {
  try {
    const snapshot = await get(SNAPSHOT_KEY, snapshots());
    return snapshot && (await startFrom(snapshot));
  } catch (error) {
    if (error instanceof Uncompiled) throw error;
    console.warn(error);
    return undefined;
  }
}

const restored = restore();
const starting = restored.then((pyodide) => pyodide ?? withSecondTry(startAfresh).then((fresh) => ((wantsSnapshot = true), fresh)));

async function start() {
  // A translated page names its worker after the address of its catalogue.
  const [pyodide, catalogue] = await Promise.all([starting, self.name && bytes(self.name)]);
  const host = pyodide.pyimport("host");
  if (catalogue) {
    pyodide.FS.writeFile(CATALOGUE, catalogue);
    host.speak(CATALOGUE);
  }
  return { pyodide, host };
}

const started = start();
// Each request reports the failure.
started.catch(console.warn);

const supplies = new Map();

/** Fetch something once. A failure is forgotten, so that the next action tries again. */
function once(name, load) {
  if (!supplies.has(name)) {
    supplies.set(name, load().catch((error) => (supplies.delete(name), Promise.reject(error))));
  }
  return supplies.get(name);
}

/** A fresh Python gets an activity's code when that is first asked something. */
async function supplyCode(activity) {
  if (await restored) return;
  const packs = manifest.packsOf[activity].map((place) => manifest.packs[place]);
  await Promise.all(packs.map((pack) => once(pack, () => install(starting, pack))));
}

async function supply(need) {
  if (need in manifest.tables) return supplyTable(need);
  if (need.startsWith(KEPT)) return restoreTable(need.slice(KEPT.length), await started);
  if (need === SOLVERS) return supplySolvers();
  const { pyodide } = await started;
  await pyodide.loadPackage(need, { messageCallback() {}, errorCallback: console.warn });
  if (!pyodide.loadedPackages[need]) throw new Missing(need);
}

/** A damaged table is fetched again, past the cache. If it stays so, Python will solve it. */
async function supplyTable(need) {
  const name = manifest.tables[need];
  const path = `${TABLES}/${name}`;
  for (const cache of ["default", "reload"]) {
    const [{ pyodide, host }, content] = await Promise.all([started, bytes(address("tables", name), { cache })]);
    pyodide.FS.writeFile(path, content, { canOwn: true });
    if (host.is_whole_table(path)) return host.note_fetched(need);
  }
  await supplySolvers();
}

async function supplySolvers() {
  for (const name of ["numpy", "tqdm"]) await supply(name);
}

async function carryOut({ need, request }) {
  try {
    const [python] = await Promise.all([started, request && supplyCode(request.name)]);
    if (need) await once(need, () => supply(need));
    const answer = request && python.host.answer(JSON.stringify(request));
    await keepNewTables(python);
    return { answer };
  } catch (error) {
    console.warn(error);
    if (error instanceof Missing || error.type === "ConnectionError") return { missing: true };
    if (error instanceof Uncompiled) return { uncompiled: true };
    return { error: String(error.message ?? error).trim().split("\n").pop() };
  }
}

onmessage = async ({ data }) => {
  // Nobody waits for this. If it fails, the activity that needs the table asks again.
  if (data.expected) return once(data.expected, () => supply(data.expected)).catch(console.warn);
  const result = await carryOut(data);
  postMessage({ id: data.id, ...result, fetched: fetched.splice(0), wantsSnapshot });
  wantsSnapshot = false;
};
