// Starts Pyodide with the project's package: afresh, or from a snapshot of its memory.
import { address, bytes, download, script } from "./downloads.js";
import manifest from "./manifest.js";

export const TABLES = "/tmp";
// A snapshot fits only the Pyodide and the package that made it, and this address changes with both.
export const SNAPSHOT_KEY = new URL(".", import.meta.url).href;
const WASM = address("pyodide", "pyodide.asm.wasm");
const STDLIB = address("dicebook", "activity-stdlib.zip");

export class Uncompiled extends Error {}

async function compile() {
  const { body } = await download(WASM);
  try {
    // The WebAssembly needs its type, whatever the server says.
    return await WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    // If the browser's cache holds a damaged copy, a reload alone would meet it again.
    await bytes(WASM, { cache: "reload" });
    throw new Uncompiled(error.message);
  }
}

// Pyodide only logs a failure to fetch or compile its files, and then waits for ever. So that is
// done here, at once and side by side, and Pyodide is handed the results.
const parts = Promise.all([
  script(address("pyodide", "loader.js")),
  script(address("pyodide", "runtime.js")),
  compile(),
  bytes(STDLIB),
  download(new URL("pyodide-lock.json", import.meta.url).href).then((response) => response.text()),
]);
parts.catch(() => {}); // `load` reports it

async function load(options) {
  const [loader, runtime, module, stdlib, lockFileContents] = await parts;
  const laterFetch = fetch;
  self.fetch = async (url) => new Response(String(url) === STDLIB ? stdlib : null);
  return new Promise((loaded, fail) => {
    WebAssembly.instantiateStreaming = (_response, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), fail);
    const settings = {
      indexURL: address("pyodide"),
      packageBaseUrl: address("pyodide"),
      stdLibURL: STDLIB,
      lockFileContents,
      createPyodideModule: runtime.default,
      env: { DICEBOOK_TABLES: TABLES },
    };
    loader.loadPyodide({ ...settings, ...options }).then(loaded, fail);
  }).finally(() => (self.fetch = laterFetch));
}

export async function startAfresh(options) {
  const [pyodide, archive] = await Promise.all([load(options), bytes(address("dicebook", "activities.marshal"))]);
  // Not with `unpackArchive`, which leaves references to JavaScript that no snapshot can hold.
  pyodide.FS.writeFile("/tmp/activities.marshal", archive);
  pyodide.runPython(`import importlib, marshal, os, site
packages = site.getsitepackages()[0]
with open("/tmp/activities.marshal", "rb") as archive:
    files = marshal.loads(archive.read())
for folder in {os.path.dirname(name) for name in files}:
    os.makedirs(f"{packages}/{folder}", exist_ok=True)
for name, content in files.items():
    with open(f"{packages}/{name}", "wb", buffering=0) as file:
        file.write(content)
del files
importlib.invalidate_caches()
from full_stdlib import FullStdlib
finder = FullStdlib(${JSON.stringify(manifest.stdlib)}, ${JSON.stringify(address("pyodide", "python_stdlib.zip"))})`);
  return pyodide;
}

/** A snapshot holds Python's memory, with every activity imported. Files have to travel beside it. */
export async function makeSnapshot() {
  const pyodide = await startAfresh({ _makeSnapshot: true });
  const paths = pyodide.runPython(`import host
host.warm_up()
"\\n".join(f"{folder}/{name}" for folder, _, names in os.walk(packages) for name in names)`);
  // Bytecode is only there for what has been imported by now.
  const files = paths.split("\n").filter((path) => !path.endsWith(".pyc")).map((path) => [path, pyodide.FS.readFile(path)]);
  return { memory: packed(pyodide.makeMemorySnapshot()), files: files.filter(([, content]) => content.length) };
}

export async function startFrom({ memory, files }) {
  const pyodide = await load({ _loadSnapshot: unpacked(memory) });
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
  // The snapshot has frozen the shared generator.
  pyodide.runPython("import random; random.seed()");
  return pyodide;
}

// Much of the memory is zeros, and reading those from storage would slow every start.
const PAGE = 2 ** 16;

function packed(memory) {
  const starts = Array.from({ length: Math.ceil(memory.length / PAGE) }, (_none, page) => page * PAGE);
  const used = starts.filter((start) => memory.subarray(start, start + PAGE).some(Boolean));
  return { length: memory.length, pages: used.map((start) => [start, memory.slice(start, start + PAGE)]) };
}

function unpacked({ length, pages }) {
  const memory = new Uint8Array(length);
  for (const [start, page] of pages) memory.set(page, start);
  return memory;
}
