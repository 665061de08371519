// Starts Pyodide with some of the project's Python.
import { address, bytes, counted, download, Missing, script } from "./downloads.js";
import manifest from "./manifest.js";

export const TABLES = "/tmp";
export const PAGE = 2 ** 16;
const WASM = address("pyodide", "pyodide.asm.wasm");

export class Uncompiled extends Error {}

async function compile() {
  const response = await counted(WASM);
  // The WebAssembly needs its type, whatever the server says.
  const headers = { "Content-Type": "application/wasm" };
  const hasType = response.headers.get("Content-Type") === headers["Content-Type"];
  try {
    return await WebAssembly.compileStreaming(hasType ? response : new Response(response.body, { headers }));
  } catch (error) {
    // If the browser's cache holds a damaged copy, a reload alone would meet it again.
    await bytes(WASM, { cache: "reload" });
    throw new Uncompiled(error.message);
  }
}

/** Pyodide's first memory is fixed at 30 MB, and may be too small for a snapshot. */
function roomy(instance, length = 0) {
  const { memory } = instance.exports;
  const lacking = length - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  return instance;
}

/** The runtime compiles a tiny module for each function that it imports, and most are the same. */
async function withModulesShared(start) {
  const { Module } = WebAssembly;
  const compiled = new Map();
  const construct = (_class, [code]) => compiled.get(`${code}`) ?? compiled.set(`${code}`, new Module(code)).get(`${code}`);
  WebAssembly.Module = new Proxy(Module, { construct });
  try {
    return await start();
  } finally {
    WebAssembly.Module = Module;
  }
}

/**
 * Begins the downloads, and gives the function that starts Pyodide with a zipped standard library.
 * Beside Pyodide's own options it takes a snapshot's `memory`: its `length`, and `fill(heap)`.
 */
export function prepare() {
  const stdLibURL = address("dicebook", "stdlib.zip");
  // Pyodide only logs a failure to fetch or compile its files, and then waits for ever. So that is
  // done here, at once and side by side, and Pyodide is handed the results.
  const parts = Promise.all([
    script(address("pyodide", "loader.js")),
    script(address("pyodide", "runtime.js")),
    compile(),
    download(new URL("served-lock.json", import.meta.url).href).then((response) => response.text()),
  ]);
  parts.catch(() => {}); // the start reports it

  return async (zipped, { memory, ...options } = {}) => {
    const [[loader, runtime, module, lockFileContents], stdlib] = await Promise.all([parts, zipped]);
    const laterFetch = fetch;
    self.fetch = async (url) => new Response(String(url) === stdLibURL ? stdlib : null);
    return new Promise((loaded, fail) => {
      WebAssembly.instantiateStreaming = (_response, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ instance: roomy(instance, memory?.length), module }), fail);
      const settings = {
        indexURL: address("pyodide"),
        packageBaseUrl: address("pyodide"),
        stdLibURL,
        lockFileContents,
        async createPyodideModule(given) {
          // The runtime calls itself ready even if Python's `main` breaks off. Pyodide can then hang.
          let hasRun = false;
          given.postRun = () => (hasRun = true);
          const made = await withModulesShared(() => runtime.default(given));
          if (!hasRun) throw new Error("main() did not return");
          await memory?.fill(made.HEAPU8);
          return made;
        },
        env: { DICEBOOK_TABLES: TABLES },
      };
      loader.loadPyodide({ ...settings, ...options }).then(loaded, fail);
    }).finally(() => (self.fetch = laterFetch));
  };
}

/** WebKit now and then runs a start wrongly, while it compiles in the background. Any kind of error can follow. */
export const withSecondTry = (start) =>
  start().catch((error) => {
    if (error instanceof Missing || error instanceof Uncompiled) throw error;
    console.warn(error);
    return start();
  });

export const packaged = (name) => bytes(address("dicebook", name));

/** Pyodide, once it has started, with the files of an archive installed. Its `unpack` installs more. */
export async function withPackage(starting, archiveName) {
  const [pyodide, archive] = await Promise.all([starting, packaged(archiveName)]);
  // Not with `unpackArchive`, which leaves references to JavaScript that no snapshot can hold.
  pyodide.FS.writeFile("/tmp/package.marshal", archive);
  pyodide.runPython(`import importlib, marshal, os, site
packages = site.getsitepackages()[0]
def unpack(files):
    for folder in {os.path.dirname(name) for name in files}:
        os.makedirs(f"{packages}/{folder}", exist_ok=True)
    for name, content in files.items():
        with open(f"{packages}/{name}", "wb", buffering=0) as file:
            file.write(content)
    importlib.invalidate_caches()
with open("/tmp/package.marshal", "rb") as archive:
    unpack(marshal.loads(archive.read()))
from full_stdlib import FullStdlib
finder = FullStdlib(${JSON.stringify(manifest.stdlib)}, ${JSON.stringify(address("pyodide", "python_stdlib.zip"))})`);
  return pyodide;
}
