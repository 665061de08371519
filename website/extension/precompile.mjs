// Runs precompile.py inside Pyodide, because bytecode must come from the Python that will load it.
// Usage: node precompile.mjs PYODIDE_FOLDER SITE_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, siteFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// The columns of each instruction only decorate tracebacks, and would enlarge the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/site", siteFolder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
