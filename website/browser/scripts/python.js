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
  const pyodide = await load(EMPTY_ZIP, unpacked(memory));
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
  // The snapshot has frozen the shared generator, and the contents of the zip file. Running source
  // would have the browser compile Python's own compiler first.
  pyodide.pyimport("random").seed();
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}

// Much of the memory is zeros, and reading those from storage would slow every start. A Blob
// would be a little faster, but a private window of WebKit stores none.
function packed(snapshot) {
  const headerLength = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);
  const memory = snapshot.subarray(headerLength);
  const pages = Array.from({ length: Math.ceil(memory.length / PAGE) }, (_none, page) => {
    const content = memory.subarray(page * PAGE, (page + 1) * PAGE);
    return content.some(Boolean) ? content.slice() : null;
  });
  return { header: snapshot.slice(0, headerLength), pages };
}

/** Pyodide gets only the header. The pages go straight to their places, which spares a copy of them all. */
function unpacked({ header, pages }) {
  function fill(heap) {
    pages.forEach((page, place) => (page ? heap.set(page, place * PAGE) : heap.fill(0, place * PAGE, (place + 1) * PAGE)));
  }
  return { _loadSnapshot: header, memory: { length: pages.length * PAGE, fill } };
}
