// Joins the site's scripts into a few files. Fetching them one by one delays Python's start.
// Usage: node bundle.mjs NODE_MODULES SOURCE_FOLDER TARGET_FOLDER
import { createRequire } from "node:module";
import { join } from "node:path";

const [nodeModules, absWorkingDir, outdir] = process.argv.slice(2);
const { buildSync } = createRequire(import.meta.url)(join(nodeModules, "esbuild"));
const options = { absWorkingDir, outdir, bundle: true, format: "esm", nodePaths: [nodeModules], minify: true, entryNames: "[name]" };

// What several of a page's scripts import must exist only once in that page.
const entryPoints = ["page.js", "site.js", "device.js", "search.js", "share.js", "alone.js", "cells.js", "cells/notebook.js", "cells/editor.js"];
buildSync({ ...options, entryPoints, splitting: true, loader: { ".css": "text" }, chunkNames: "shared-[hash]" });
buildSync({ ...options, entryPoints: ["worker.js", "snapshot-maker.js", "cells/cell-worker.js"] });
