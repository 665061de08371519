// Runs a module of this folder inside Pyodide, because bytecode must come from the Python that will load it.
// Usage: node run.mjs PYODIDE_FOLDER SITE_FOLDER MODULE
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [pyodideFolder, siteFolder, module] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// The columns of each instruction only decorate tracebacks, and would enlarge the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONPATH: "/precompile" } });
pyodide.mountNodeFS("/site", siteFolder);
pyodide.mountNodeFS("/precompile", fileURLToPath(new URL(".", import.meta.url)));
pyodide.runPython(`import importlib; importlib.invalidate_caches(); import ${module}`);
