// Starts the activities' Python: afresh, or from a snapshot of its memory.
import { address } from "./downloads.js";
import manifest from "./manifest.js";
import { packaged, PAGE, prepare, withPackage } from "./pyodide.js";

// A snapshot fits only the Pyodide and the package that made it, and this address changes with both.
export const SNAPSHOT_KEY = new URL(".", import.meta.url).href;
const load = prepare();
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));

const pageOf = (memory, place) => memory.subarray(place * PAGE, (place + 1) * PAGE);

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
  return { ...packed(pyodide.makeMemorySnapshot()), files: files.filter(([, content]) => content.length) };
}

export async function startFrom({ files, ...memory }) {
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

// Much of the memory is zeros, and reading those from storage would slow every start.
function packed(snapshot) {
  const headerLength = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);
  const memory = snapshot.subarray(headerLength);
  const pages = Array.from({ length: memory.length / PAGE }, (_none, page) => pageOf(memory, page));
  const used = pages.map((page) => page.some(Boolean));
  return { header: snapshot.slice(0, headerLength), used, content: new Blob(pages.filter((_page, place) => used[place])) };
}

/** Pyodide gets only the header, and starts while the pages are read. They go straight to their places. */
function unpacked({ header, used, content }) {
  const reading = new Response(content).arrayBuffer();
  reading.catch(() => {}); // `fill` reports it
  async function fill(heap) {
    const stored = new Uint8Array(await reading);
    let next = 0;
    used.forEach((isUsed, place) => (isUsed ? pageOf(heap, place).set(pageOf(stored, next++)) : pageOf(heap, place).fill(0)));
  }
  return { _loadSnapshot: header, memory: { length: used.length * PAGE, fill } };
}
