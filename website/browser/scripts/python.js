// Starts the activities' Python: afresh, or from a snapshot of its memory.
import { PAGE, prepare, withPackage } from "./pyodide.js";

// A snapshot fits only the Pyodide and the package that made it, and this address changes with both.
export const SNAPSHOT_KEY = new URL(".", import.meta.url).href;
const load = prepare("activity-stdlib.zip");

export const startAfresh = (options) => withPackage(load(options), "activities.marshal");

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
