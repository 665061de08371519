// Keeps the tables that Python has solved in this browser. Where storage fails, they are solved again.
import { get, update } from "idb-keyval";
import { TABLES } from "./pyodide.js";
import { solvedTables } from "./shelves.js";

const KEY = "newest first";
const MOST = 8;
const awaited = new Set();

const asList = (stored) => (Array.isArray(stored) ? stored : []);

/** Give Python the table if it is kept and whole, and otherwise look out for it. */
export async function restoreTable(name, { pyodide, host }) {
  const path = `${TABLES}/${name}`;
  try {
    const kept = asList(await get(KEY, solvedTables())).find((table) => table.name === name);
    if (kept) pyodide.FS.writeFile(path, kept.content);
    if (host.is_whole_table(path)) return;
    if (kept) pyodide.FS.unlink(path);
  } catch (error) {
    console.warn(error);
  }
  awaited.add(name);
}

/** Keep what Python has solved since. The oldest go, as do in time those of earlier editions. */
export async function keepNewTables({ pyodide: { FS } }) {
  for (const name of awaited) {
    if (!FS.analyzePath(`${TABLES}/${name}`).exists) continue;
    awaited.delete(name);
    const table = { name, content: FS.readFile(`${TABLES}/${name}`) };
    const withIt = (stored) => [table, ...asList(stored).filter((other) => other.name !== name)].slice(0, MOST);
    try {
      await update(KEY, withIt, solvedTables());
    } catch (error) {
      console.warn(error);
    }
  }
}
