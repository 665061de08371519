// Runs the project's wheel in Pyodide, away from the page's own thread.

const home = new URL("../python/", import.meta.url).href;
const TABLES = "/tmp";
const plainFetch = fetch;

class Missing extends Error {}

async function download(address, options) {
  const url = new URL(address, home);
  const response = await plainFetch(url, options).catch(() => null);
  if (!response?.ok) throw new Missing(url.pathname.split("/").pop());
  return response;
}

const bytes = async (name, options) => new Uint8Array(await (await download(name, options)).arrayBuffer());
const script = (name) => import(home + name).catch(() => Promise.reject(new Missing(name)));

function report(error, id) {
  const lastLine = String(error.message ?? error).trim().split("\n").pop();
  postMessage(error instanceof Missing ? { id, missing: error.message } : { id, error: lastLine });
  console.warn(error);
}

async function start() {
  // Pyodide waits for ever if one of its own files is missing, so they are fetched here. That
  // also starts every download at once, and gives the WebAssembly its type on any server.
  const files = ["pyodide.asm.wasm", "activity-stdlib.zip", "pyodide-lock.json"];
  const [manifest, fullStdlib, loader, runtime, ...responses] = await Promise.all([
    download("manifest.json", { cache: "no-cache" }).then((response) => response.json()),
    download("full_stdlib.py").then((response) => response.text()),
    script("loader.js"),
    script("runtime.js"),
    ...files.map((name) => download(name)),
  ]);
  self.fetch = async (address, options) => {
    const name = String(address).split("/").pop();
    if (!files.includes(name)) return plainFetch(address, options);
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(responses[files.indexOf(name)].body, { headers });
  };
  const [pyodide, ...wheels] = await Promise.all([
    loader.loadPyodide({
      indexURL: home,
      stdLibURL: `${home}activity-stdlib.zip`,
      createPyodideModule: runtime.default,
      env: { DICEBOOK_TABLES: TABLES },
    }),
    ...manifest.wheels.map((name) => download(name, { cache: "no-cache" }).then((r) => r.arrayBuffer())),
  ]);
  const extractDir = pyodide.pyimport("site").getsitepackages().get(0);
  wheels.forEach((wheel) => pyodide.unpackArchive(wheel, "zip", { extractDir }));
  pyodide.runPython(fullStdlib);
  pyodide.globals.get("FullStdlib")(manifest.stdlib.join(" "), `${home}python_stdlib.zip`);
  return { pyodide, manifest, website: pyodide.pyimport("dicebook.activities.website") };
}

const started = start();
started.catch((error) => report(error));

const supplies = new Map();

/** Fetch something once. A failure is forgotten, so that the next action tries again. */
function once(name, load) {
  if (!supplies.has(name)) {
    supplies.set(name, load().catch((error) => (supplies.delete(name), Promise.reject(error))));
  }
  return supplies.get(name);
}

async function supply(need, python) {
  const { pyodide, manifest } = python;
  const table = manifest.tables[need];
  if (table) return supplyTable(table, python);
  await pyodide.loadPackage(need, { messageCallback() {}, errorCallback: console.warn });
  if (!pyodide.loadedPackages[need]) throw new Missing(need);
}

/** A damaged table is fetched again, past the cache. If it stays so, Python will solve it. */
async function supplyTable(name, python) {
  const path = `${TABLES}/${name}`;
  for (const cache of ["default", "reload"]) {
    python.pyodide.FS.writeFile(path, await bytes(name, { cache }));
    if (python.website.is_whole_table(path)) return;
  }
  for (const solver of ["numpy", "tqdm"]) await supply(solver, python);
}

onmessage = async ({ data: { id, need, request } }) => {
  try {
    const python = await started;
    if (need) await once(need, () => supply(need, python));
    postMessage({ id, html: request && python.website.answer(JSON.stringify(request)) });
  } catch (error) {
    report(error, id);
  }
};
