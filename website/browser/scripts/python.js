// Starts the activities' Python: afresh, or from a snapshot of its memory.
import { address } from "./downloads.js";
import manifest from "./manifest.js";
import { packaged, PAGE, prepare, withPackage } from "./pyodide.js";

// A snapshot fits only the Pyodide and the package that made it, and this address changes with both.
export const SNAPSHOT_KEY = new URL(".", import.meta.url).href;
const load = prepare();
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));

/** It has the framework, and no activity until `install` gives it their packs. */
export async function startAfresh(options) {
  const pyodide = await withPackage(load(packaged("activity-stdlib.zip"), options), "activities.marshal");
  pyodide.runPython(`from packs import Packs
packs = Packs(${JSON.stringify(manifest.packs)}, ${JSON.stringify(address("dicebook"))}, unpack)`);
  return pyodide;
}

export async function install(starting, pack) {
  const [pyodide, content] = await Promise.all([starting, packaged(`${pack}.xz`)]);
  pyodide.FS.writeFile("/tmp/pack.xz", content);
  pyodide.runPython(`with open("/tmp/pack.xz", "rb") as pack: packs.install("${pack}", pack.read())`);
}

/** A snapshot holds Python's memory, with every activity imported. Files have to travel beside it. */
export async function makeSnapshot() {
  const starting = startAfresh({ _makeSnapshot: true });
  const [pyodide] = await Promise.all([starting, ...manifest.packs.map((pack) => install(starting, pack))]);
  const paths = pyodide.runPython(`import contextlib, host, sys, zipfile
# A start from the snapshot has no zip file to import from.
for name in zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))).namelist():
    with contextlib.suppress(ImportError):
        importlib.import_module(name.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
host.warm_up()
"\\n".join(f"{folder}/{name}" for folder, _, names in os.walk(packages) for name in names)`);
  // Bytecode is only there for what has been imported by now.
  const files = paths.split("\n").filter((path) => !path.endsWith(".pyc")).map((path) => [path, pyodide.FS.readFile(path)]);
  return { memory: packed(pyodide.makeMemorySnapshot()), files: files.filter(([, content]) => content.length) };
}

export async function startFrom({ memory, files }) {
  const pyodide = await load(EMPTY_ZIP, { _loadSnapshot: unpacked(memory) });
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
  // The snapshot has frozen the shared generator, and the contents of the zip file.
  pyodide.runPython("import random; random.seed(); importlib.invalidate_caches()");
  return pyodide;
}

// Much of the memory is zeros, and reading those from storage would slow every start.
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
